// Only gpg can tell that an armoured key, a fingerprint and a subkey's fingerprint are one key.
import { inParallel } from "../apply/files.ts";
import { GPG } from "../apply/verify_signatures.ts";
import { RunError } from "../base/errors.ts";
import { runProgramOn } from "../project/programs.ts";
import { KEY_FORMS, peopleOf } from "../review/people.ts";
import { countsPeople, type Policy } from "../review/policy.ts";
import type { Slip } from "../review/policy_slips.ts";

const LISTING = [...GPG, "--trust-model", "always", "--with-colons", "--with-subkey-fingerprints"];
const NO_GPG =
  "gpg cannot be run, so two addresses with one OpenPGP key count once only if it is written alike for both";

/** The policy, knowing which addresses share an OpenPGP key. Without gpg no such signature counts, so that fails nothing. */
export async function withSharedKeys(policy: Policy): Promise<{ policy: Policy; slips: Slip[] }> {
  const held = Array.from(policy.keys.values(), (keys) => keys.filter((key) => !KEY_FORMS.ssh.test(key)))
    .filter(({ length }) => length > 0);
  if (held.length < 2 || !countsPeople(policy)) return { policy, slips: [] };
  const fingerprints = new Map<string, string[]>();
  try {
    await inParallel([...new Set(held.flat())], async (key) => void fingerprints.set(key, await fingerprintsOf(key)));
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    return { policy, slips: [{ line: 1, message: NO_GPG }] };
  }
  return { policy: { ...policy, people: peopleOf(policy.keys, fingerprints) }, slips: [] };
}

/** None for a key that gpg cannot read or does not have, and which so verifies no signature. */
async function fingerprintsOf(key: string): Promise<string[]> {
  const { text } = KEY_FORMS.armoured.test(key)
    ? await runProgramOn(key, "gpg", [...LISTING, "--no-keyring", "--no-autostart", "--show-keys"])
    : await runProgramOn("", "gpg", [...LISTING, "--list-keys", key]);
  return Array.from(text.matchAll(/^fpr:+(\w+):/gm), ([, fingerprint]) => fingerprint!);
}
