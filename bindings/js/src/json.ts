/** Reads an answer of the crate, whose keys are in snake case. In a string every quote is escaped. */
export function parse<T>(json: string): T {
  return JSON.parse(json.replace(/"[a-z]+(?:_[a-z]+)+":/g, (key) => key.replace(/_(.)/g, (_, it) => it.toUpperCase())));
}
