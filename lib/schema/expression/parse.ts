import { nearestMatches } from "../../base/fuzzy.ts";
import { messageOf, quoted } from "../../base/words.ts";
import type { jsep } from "../../deps/jsep.ts";
import { readLayout } from "./date_layout.ts";
import { FUNCTIONS, PREDICATE_FUNCTIONS } from "./functions.ts";
import { readPattern } from "./patterns.ts";
import { callOf, CURRENT, RANGE, readTerm, type Term } from "./syntax.ts";
import { ExpressionError } from "./values.ts";

export { CURRENT, type Term };

/** A parsed expression in the part of expr-lang that `.stem` files use. */
export interface Expression {
  source: string;
  root: Term;
  /** The variables that it reads. */
  variables: Set<string>;
}

const LONGEST = 10_000;

/** The methods of expr-lang's dates, and the function that each is here. */
const METHODS = new Map([["Format", "formatDate"], ["Year", "year"], ["Month", "month"], ["Day", "day"]]);

/** What to write for the names that other languages have. */
const ELSEWHERE = new Map(Object.entries({
  now: `there is no clock, so take the day from the shell, as in lastmod="$(date +%F)"`,
  today: `there is no clock, so take the day from the shell, as in lastmod="$(date +%F)"`,
  substring: "write a slice, as in title[0:10]",
  substr: "write a slice, as in title[0:10]",
  slug: "did you mean slugify?",
  title: "did you mean titleCase?",
  base: "did you mean basename?",
  filename: "did you mean basename or stem?",
  dir: "did you mean dirname?",
  format: "did you mean formatDate?",
  parseDate: "did you mean date?",
  default: "write a ?? b",
}));

/** Throws `ExpressionError` for anything that could never be evaluated, so that no record has to show it. */
export function parseExpression(source: string): Expression {
  if (source.length > LONGEST) throw new ExpressionError(`it is longer than ${LONGEST} characters`);
  const variables = new Set<string>();
  try {
    const root = readTerm(source);
    check(root, variables, false);
    return { source, root, variables };
  } catch (error) {
    if (error instanceof ExpressionError) throw error;
    const hint = /[^=!<>]=[^=]/.test(source) ? "; to compare, write ==" : "";
    throw new ExpressionError(
      error instanceof RangeError
        ? "it is nested too deeply"
        : messageOf(error).replace(/^./, (first) => first.toLowerCase()) + hint,
    );
  }
}

const readers = new WeakMap<Term, boolean>();

/** Whether a predicate looks at more than its item. */
export function readsVariables(predicate: Term): boolean {
  if (!readers.has(predicate)) {
    const variables = new Set<string>();
    check(predicate, variables, true);
    readers.set(predicate, variables.size > 0);
  }
  return readers.get(predicate)!;
}

/** Whether a part of a predicate reads the item that it is looking at. */
export function readsItem(term: Term): boolean {
  try {
    check(term, new Set(), false);
    return false;
  } catch {
    return true;
  }
}

function check(term: Term | null, variables: Set<string>, inPredicate: boolean): void {
  const all = (...terms: (jsep.Expression | null)[]): void =>
    terms.forEach((child) => check(child as Term, variables, inPredicate));
  switch (term?.type) {
    case "Literal":
      return;
    case "Identifier":
      if (term.name !== CURRENT) variables.add(term.name);
      else if (!inPredicate) {
        throw new ExpressionError("# and .field stand only in a predicate, as in any(children, .done)");
      }
      return;
    case "ArrayExpression":
      return all(...term.elements);
    case "UnaryExpression":
      return all(term.argument);
    case "BinaryExpression":
      if (term.operator === "matches") keepBackslashes(term.right as Term);
      return all(term.left, term.right);
    case "ConditionalExpression":
      return all(term.test, term.consequent, term.alternate);
    case "MemberExpression":
      if (term.property.type === RANGE) {
        return all(Object.assign(term, callOf("slice", [term.object, ...term.property.ends as Term[]])));
      }
      return term.computed ? all(term.object, term.property) : all(term.object);
    case "CallExpression": {
      const takesPredicate = checkCall(term);
      return term.arguments.forEach((argument, index) =>
        check(argument as Term, variables, inPredicate || (takesPredicate && index === 1))
      );
    }
    default:
      throw new ExpressionError("it is not one expression; text needs quotes, and two tests need && or ||");
  }
}

/** In any other string, `"\d"` is `d`. In a pattern it means a digit, as `"\\d"` does. */
function keepBackslashes(term: Term): void {
  if (term.type !== "Literal" || !/^["']/.test(term.raw)) return;
  term.value = term.raw.slice(1, -1).replace(/\\(.)/gs, (escape, next) => /["'\\]/.test(next) ? next : escape);
}

/** Returns whether the function's second argument is a predicate. */
function checkCall(call: jsep.CallExpression): boolean {
  const method = call.callee as Term;
  if (method.type === "MemberExpression" && METHODS.has(String(method.property.name))) {
    Object.assign(call, callOf(METHODS.get(String(method.property.name))!, [method.object, ...call.arguments]));
  }
  const { callee, arguments: { length, 1: second } } = call;
  if (callee.type !== "Identifier") {
    throw new ExpressionError("there are no methods; write lower(title), not title.lower()");
  }
  const name = String(callee.name);
  const takesPredicate = Object.hasOwn(PREDICATE_FUNCTIONS, name);
  if (!takesPredicate && !Object.hasOwn(FUNCTIONS, name)) {
    const near = nearestMatches(name, [...Object.keys(FUNCTIONS), ...Object.keys(PREDICATE_FUNCTIONS)])[0];
    const hint = ELSEWHERE.get(name) ?? (near && `did you mean ${near}?`);
    throw new ExpressionError(`there is no function ${quoted(name)}${hint === undefined ? "" : `; ${hint}`}`);
  }
  const [least, most] = takesPredicate ? [2, 2] : FUNCTIONS[name]!.arity;
  if (length < least || length > most) throw new ExpressionError(`${name} does not take ${length} arguments`);
  if (!takesPredicate && typeof second?.value === "string") {
    if (FUNCTIONS[name]!.second === "layout") readLayout(second.value);
    if (FUNCTIONS[name]!.second === "pattern") {
      keepBackslashes(second as Term);
      readPattern(second.value);
    }
  }
  return takesPredicate;
}
