import type { Annotation, CiFormat } from "./annotation.ts";
import { concise } from "./concise.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import { sarif } from "./sarif.ts";

export const CI_RENDERERS: Record<CiFormat, (annotations: readonly Annotation[]) => string> = {
  concise,
  github,
  gitlab,
  sarif,
};
