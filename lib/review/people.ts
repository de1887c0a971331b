// Addresses that share a key are one person.
import { remember } from "../base/collections.ts";
import { Groups } from "../base/groups.ts";

export const KEY_FORMS = {
  ssh: /^(?:ssh-|ecdsa-|sk-)[\w@.-]+ [A-Za-z0-9+/=]+(?: [^\n]*)?$/,
  armoured: /^-----BEGIN PGP PUBLIC KEY BLOCK-----/,
  fingerprint: /^(?:[0-9A-F]{40}|[0-9A-F]{64})$/i,
} as const;

export const ADDRESS = /^[^\s@]+@[^\s@]+$/;

/** `fingerprints` has, for an OpenPGP key as it is listed, those of its primary key and of all its subkeys. */
export function peopleOf(
  keys: ReadonlyMap<string, readonly string[]>,
  fingerprints: ReadonlyMap<string, readonly string[]> = new Map(),
): Groups {
  const people = new Groups();
  const holders = new Map<string, string>();
  for (const [address, own] of keys) {
    for (const name of own.flatMap((key) => [nameOfKey(key), ...fingerprints.get(key) ?? []])) {
      people.join(address, remember(holders, name, () => address));
    }
  }
  return people;
}

function nameOfKey(key: string): string {
  if (KEY_FORMS.fingerprint.test(key)) return key.toUpperCase();
  if (!KEY_FORMS.ssh.test(key)) return key;
  const encoded = key.split(" ")[1]!;
  return `ssh ${publicNumberIn(encoded) ?? encoded}`;
}

/** What an SSH key has in common with its certificates, and with itself written with leading zeros. */
function publicNumberIn(encoded: string): string | undefined {
  let rest: string;
  try {
    rest = atob(encoded);
  } catch {
    return undefined;
  }
  const fields: string[] = [];
  while (rest.length >= 4) {
    const end = 4 + [...rest.slice(0, 4)].reduce((length, byte) => length * 256 + byte.charCodeAt(0), 0);
    fields.push(rest.slice(4, end));
    rest = rest.slice(end);
  }
  const [type = ""] = fields;
  // Before it come RSA's exponent, ECDSA's curve or DSA's three parameters, and before those a certificate's nonce.
  const at = (type.includes("ed25519") ? 1 : type.includes("dss") ? 4 : 2) + Number(type.includes("-cert-"));
  return fields[at]?.replace(/^\0+/, "");
}
