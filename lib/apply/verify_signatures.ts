import { groupBy } from "../base/collections.ts";
import { join } from "../base/paths.ts";
import { KEY_FORMS } from "../review/people.ts";
import type { Policy } from "../review/policy.ts";
import { type ReviewRecord, signedText, SSH_NAMESPACE } from "../review/record.ts";
import { DISK } from "../project/disk.ts";
import { runProgramOn } from "../project/programs.ts";
import { inParallel } from "./files.ts";
import { Wall } from "./wall.ts";

/** gpg must neither fetch a key, nor take one out of a signature. */
export const GPG = ["--batch", "--no-options", "--no-auto-key-retrieve"];

/** No daemon may outlive a temporary keyring. The user's own may need one to be read at all. */
const keyringIn = (folder: string): string[] => ["--homedir", folder, "--no-autostart"];

/**
 * The records that a key of their own reviewer, as the policy lists it, has signed. The programs want their input in
 * files, so this needs the write permission, for a temporary folder with a wall of its own.
 */
export async function verifySignatures(records: readonly ReviewRecord[], { keys }: Policy): Promise<Set<ReviewRecord>> {
  const byReviewer = groupBy(
    records.filter(({ signature, reviewer }) => signature && keys.has(reviewer.toLowerCase())),
    ({ reviewer }) => reviewer.toLowerCase(),
  );
  const trusted = new Set<ReviewRecord>();
  if (byReviewer.size === 0) return trusted;
  const scratch = DISK.realPath(Deno.makeTempDirSync({ prefix: "darn-" }));
  const wall = new Wall([scratch]);
  try {
    for (const [index, [reviewer, own]] of [...byReviewer].entries()) {
      const folder = join(scratch, String(index));
      const keysOf = (form: RegExp): string[] => keys.get(reviewer)!.filter((key) => form.test(key));
      const signers = keysOf(KEY_FORMS.ssh).map((key) => `reviewer ${key}\n`).join("");
      await wall.call("putScratch", [
        [`${folder}/`, ""],
        [join(folder, "signers"), signers],
        ...own.map((record, at): [string, string] => [join(folder, `${at}.sig`), record.signature!.value]),
      ]);
      const armoured = own.some(({ signature }) => signature!.format === "openpgp") ? keysOf(KEY_FORMS.armoured) : [];
      if (armoured.length > 0) {
        await runProgramOn(armoured.join("\n"), "gpg", [...keyringIn(folder), ...GPG, "--import"]);
      }
      const fingerprints = keysOf(KEY_FORMS.fingerprint).map((key) => key.toUpperCase());
      await inParallel([...own.entries()], async ([at, record]) => {
        const [text, file] = [signedText(record), join(folder, `${at}.sig`)];
        const isGood = record.signature!.format === "ssh"
          ? signers !== "" && (await runProgramOn(text, "ssh-keygen", [
            "-Y",
            "verify",
            "-f",
            join(folder, "signers"),
            "-I",
            "reviewer",
            "-n",
            SSH_NAMESPACE,
            "-s",
            file,
          ])).success
          : (armoured.length > 0 && (await signingKeys(text, file, keyringIn(folder))).length > 0) ||
            (fingerprints.length > 0 && (await signingKeys(text, file, [])).some((key) => fingerprints.includes(key)));
        if (isGood) trusted.add(record);
      });
    }
    return trusted;
  } finally {
    await wall.call("removeScratch", scratch).finally(() => wall.close());
  }
}

/** The fingerprints of the key that made a good OpenPGP signature, and of its primary key. Expired and revoked keys give none. */
async function signingKeys(text: string, signature: string, home: string[]): Promise<string[]> {
  const { success, text: status } = await runProgramOn(text, "gpg", [
    ...home,
    ...GPG,
    "--trust-model",
    "always",
    "--status-fd",
    "1",
    "--verify",
    signature,
    "-",
  ]);
  const valid = /^\[GNUPG:\] VALIDSIG (\w+) .* (\w+)\r?$/m.exec(status);
  // Of several signatures, the good one need not be the one whose key is named first.
  const isSingle = status.match(/^\[GNUPG:\] VALIDSIG /gm)?.length === 1;
  return success && isSingle && /^\[GNUPG:\] GOODSIG /m.test(status) && valid !== null ? valid.slice(1) : [];
}
