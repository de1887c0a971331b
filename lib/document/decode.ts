import type { Problem } from "./problem.ts";

// Without these options a decoder drops a BOM and replaces bad bytes, and a rewrite would lose both.
const EXACT = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export interface Decoded {
  /** With a problem, this is only fit for showing. */
  text: string;
  problem?: Problem;
}

/** Decodes UTF-8 so that encoding the text again gives the same bytes. */
export function decodeText(bytes: Uint8Array): Decoded {
  const wide = wideEncodingOf(bytes);
  if (wide !== undefined) {
    const message = `The file is encoded as ${wide.toUpperCase()}, not UTF-8`;
    return { text: "", problem: { code: "encoding", message, help: "Save it as UTF-8", start: 0, end: 0 } };
  }
  try {
    return { text: EXACT.decode(bytes) };
  } catch {
    return locateBadByte(bytes);
  }
}

/** For input that darn only reads: UTF-16, as a PowerShell redirect writes it, is accepted, and a BOM dropped. */
export function decodeAnyUnicode(bytes: Uint8Array): Decoded {
  const wide = wideEncodingOf(bytes);
  if (wide?.startsWith("utf-16")) return { text: new TextDecoder(wide).decode(bytes) };
  const { text, problem } = decodeText(bytes);
  return problem === undefined ? { text: text.replace(/^\uFEFF/, "") } : { text, problem };
}

function wideEncodingOf(bytes: Uint8Array): string | undefined {
  const [first, second, third, fourth] = bytes;
  if (first === 0xff && second === 0xfe) return third === 0 && fourth === 0 ? "utf-32le" : "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  if (first === 0 && second === 0 && third === 0xfe && fourth === 0xff) return "utf-32be";
  // Without a BOM, ASCII in UTF-16 is valid UTF-8 with a NUL beside every character.
  if (first && second === 0 && third && fourth === 0) return "utf-16le";
  return first === 0 && second && third === 0 && fourth ? "utf-16be" : undefined;
}

function locateBadByte(bytes: Uint8Array): Decoded {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const encoder = new TextEncoder();
  let start = 0;
  let byteOffset = 0;
  // A replacement character that the file itself holds is not the fault.
  for (let from = 0;; from = start + 1, byteOffset += 3) {
    start = text.indexOf("\uFFFD", from);
    byteOffset += encoder.encode(text.slice(from, start)).length;
    if (bytes[byteOffset] !== 0xef || bytes[byteOffset + 1] !== 0xbf || bytes[byteOffset + 2] !== 0xbd) break;
  }
  const message = `The file is not valid UTF-8: byte 0x${
    bytes[byteOffset]!.toString(16).toUpperCase()
  } is out of place`;
  const help = "It may be Windows-1252 or Latin-1; save it as UTF-8";
  return { text, problem: { code: "encoding", message, help, start, end: start + 1 } };
}
