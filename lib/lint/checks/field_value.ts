import { nearestMatches } from "../../base/fuzzy.ts";
import { codePointOf } from "../../base/invisible.ts";
import type { Span } from "../../base/lines.ts";
import { listed, quoted } from "../../base/words.ts";
import type { Segment } from "../../document/key_path.ts";
import { describeType, isScalar, type Mapping, type Node, type Scalar, writtenText } from "../../document/node.ts";
import { allowedTexts, type Field } from "../../schema/field.ts";
import { FIELD_TYPES } from "../../schema/field_types.ts";
import { shapeHelp } from "../../schema/shapes.ts";
import { fieldName, type Finding, spanOf } from "../finding.ts";

/** A value, with the key that it stands under. */
export interface Subject {
  node: Node;
  keyPath: Segment[];
  key: Span;
}

export function subjectIn(values: Mapping, name: string): Subject | undefined {
  const pair = values.pairs.get(name);
  return pair && { node: pair.value, keyPath: [name], key: pair.key };
}

/** What is wrong with a value, without its place. */
export type Complaint = Pick<Finding, "rule" | "message" | "suggestion" | "help" | "allowed">;

/** What is wrong with a value's type or form, if anything. Constraints are tried only on a value that passes. */
export function formFault(subject: Subject, field: Field): Complaint | undefined {
  return typeFault(subject, field) ?? formatFault(subject, field);
}

export function findingFor({ node, keyPath, key }: Subject, field: Field, complaint: Complaint): Finding {
  return {
    ...complaint,
    ...spanOf(node, key),
    keyPath,
    severity: field.severity === "warn" ? "warn" : "error",
    source: field.origin.path,
    value: isScalar(node) ? node.text : undefined,
  };
}

function typeFault({ node, keyPath }: Subject, field: Field): Complaint | undefined {
  if (field.type === undefined || FIELD_TYPES[field.type].accepts(node)) return undefined;
  // `values: [1, 2]` declares numbers, and a record may spell them as the schema does.
  if (field.type === "enum" && isScalar(node) && field.values!.some((value) => isSpeltAs(node, value))) {
    return undefined;
  }
  const found = isScalar(node) && node.type !== "null" ? `${quoted(writtenText(node))} is` : "it is";
  const isNearly = field.type.startsWith("date") && (node.type === "string" || node.type === "timestamp");
  const message = `${fieldName(keyPath)} must be ${FIELD_TYPES[field.type].expects}, but ${found} ${
    isNearly ? "not" : describeType(node)
  }`;
  return { rule: "type", message, help: shapeHelp(node, [field]) ?? typeHelp(node, field) };
}

function isSpeltAs({ type, text, spelling }: Scalar, allowed: Scalar): boolean {
  return type === allowed.type && (text === allowed.text || spelling === allowed.text);
}

function typeHelp(node: Node, field: Field): string | undefined {
  if (field.type === "enum") return `Allowed: ${listed(allowedTexts(field).map(quoted), "or")}`;
  if (node.type === "null") return "Give it a value, remove the key, or declare it nullable";
  if (!isScalar(node)) return field.type === "string" && node.flow ? "If it is text, put it in quotes" : undefined;
  if (field.type === "string") return "Put it in quotes";
  return field.type === "list" ? 'Write a list, such as [first, "second item"]' : undefined;
}

function formatFault({ node, keyPath }: Subject, field: Field): Complaint | undefined {
  if (field.type === "enum") {
    const { text, spelling } = node as Scalar;
    const isAllowed = field.values?.some((value) => value.text === text || value.text === spelling);
    return isAllowed ? undefined : enumFault(text, keyPath, allowedTexts(field));
  }
  if (field.type === "sequence") return sequenceFault(node as Scalar, keyPath, field);
  return field.type === "link" ? linkFault(node, keyPath) : undefined;
}

export function enumFault(text: string, keyPath: Segment[], allowed: readonly string[]): Complaint | undefined {
  if (allowed.includes(text)) return undefined;
  const [suggestion] = text === "" ? [] : nearestMatches(text, allowed);
  return {
    rule: "enum",
    message: `${quoted(text)} is not an allowed value of ${fieldName(keyPath)}${twinOf(text, suggestion)}`,
    allowed,
    suggestion,
    help: `Allowed: ${listed(allowed.map(quoted), "or")}`,
  };
}

/** Names the character by which a value differs from its look-alike: a Cyrillic `а`, or an accent of its own. */
function twinOf(text: string, meant: string | undefined): string {
  const [given, allowed] = [[...text], [...meant ?? text]];
  const odd = given.find((character, index) => character !== allowed[index]);
  const isDecomposed = meant !== undefined && text.normalize() === meant.normalize();
  if (isDecomposed) return ": its accents are encoded in another Unicode form";
  const isForeign = odd !== undefined && /[\p{Script=Cyrillic}\p{Script=Greek}\ufe0e\ufe0f]/u.test(odd) &&
    !/[\p{Script=Cyrillic}\p{Script=Greek}]/u.test(meant!);
  return isForeign ? `: it holds the character ${codePointOf(odd)}` : "";
}

function sequenceFault({ text }: Scalar, keyPath: Segment[], field: Field): Complaint | undefined {
  const { prefix, digits } = field.sequence!;
  const number = text.slice(prefix.length);
  if (text.startsWith(prefix) && number.length === digits && /^[0-9]+$/.test(number)) return undefined;
  const message = `${fieldName(keyPath)} must be ${quoted(prefix)} and ${digits} digits, not ${quoted(text)}`;
  return { rule: "sequence-format", message, help: `For example, ${prefix}${"1".padStart(Math.min(digits, 20), "0")}` };
}

function linkFault(node: Node, keyPath: Segment[]): Complaint | undefined {
  const isLink = (item: Node): boolean => item.type === "string" && /\[\[[^[\]]+\]\]/.test(item.text);
  if ((node.type === "sequence" ? node.items : [node]).every(isLink)) return undefined;
  const message = `${fieldName(keyPath)} must hold a wikilink, or a list of them`;
  return { rule: "link-format", message, help: 'Write "[[target]]" with the quotes: without them YAML reads a list' };
}
