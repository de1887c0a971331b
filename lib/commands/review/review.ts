import type { CommandGroup } from "../../cli/command.ts";
import { check } from "./check.ts";
import { compact } from "./compact.ts";
import { diff } from "./diff.ts";
import { feedback } from "./feedback.ts";
import { log } from "./log.ts";
import { scan } from "./scan.ts";
import { stats } from "./stats.ts";
import { sync } from "./sync.ts";
import { approve, comment, reject } from "./verdict.ts";
import { verify } from "./verify.ts";
import { walk } from "./walk.ts";

export const review: CommandGroup = {
  brief: "Approve content, so that approvals survive moves and repairs",
  commands: { scan, stats, diff, check, approve, reject, comment, walk, feedback, log, sync, compact, verify },
  default: "walk",
};
