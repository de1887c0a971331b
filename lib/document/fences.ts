import { lineEnd, lineStart, nextLine, type Span } from "../base/lines.ts";

/** The fenced code of a body, as far as it can be told without a parse. */
export interface Fences {
  spans: Span[];
  /** From here on, a nested fence or raw HTML makes the structure a matter for the parser. */
  certainUntil: number;
}

const SIGNAL = /```|~~~|<|\r(?!\n)/g;
const OPENER = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const ONLY_MARKERS = /^[ \t>*+\-\d.)]*$/;
const LONG_HTML = /^<(?:[?!]|script|pre|style|textarea)/i;

/** Looks only at the lines that could open or close a fence. A fence in column 0 ends any list or quote above it. */
export function findFences(text: string, bodyStart: number): Fences {
  const spans: Span[] = [];
  let open: { start: number; marker: string } | undefined;
  /** An HTML block runs to the next blank line, and hides any fence in it. */
  let htmlStart = -1;
  SIGNAL.lastIndex = bodyStart;
  for (let found; (found = SIGNAL.exec(text)) !== null;) {
    const start = Math.max(bodyStart, lineStart(text, found.index));
    const line = text.slice(start, lineEnd(text, found.index));
    if (line.includes("\r") || found[0] === "\r") return { spans, certainUntil: open?.start ?? start };
    SIGNAL.lastIndex = nextLine(text, found.index);
    if (open !== undefined) {
      const closer = /^ {0,3}(`+|~+)[ \t]*$/.exec(line)?.[1];
      if (!closer?.startsWith(open.marker)) continue;
      spans.push({ start: open.start, end: SIGNAL.lastIndex });
      open = undefined;
    } else if (!ONLY_MARKERS.test(text.slice(start, found.index))) continue;
    else if (found[0] === "<") {
      const rest = text.slice(found.index, start + line.length);
      if (LONG_HTML.test(rest) && !(rest.startsWith("<!--") && rest.includes("-->"))) {
        return { spans, certainUntil: start };
      }
      htmlStart = start;
    } else {
      const marker = OPENER.exec(line)?.[0];
      if (marker === undefined || (htmlStart >= 0 && !/\n[ \t]*\r?\n/.test(text.slice(htmlStart, start)))) {
        return { spans, certainUntil: start };
      }
      open = { start, marker };
      htmlStart = -1;
    }
  }
  return {
    spans: open === undefined ? spans : [...spans, { start: open.start, end: text.length }],
    certainUntil: text.length,
  };
}
