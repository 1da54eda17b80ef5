/** RE2 that matches one character and nothing else, inside a class or outside. */
export function literalCharacter(character: string): string {
  return /^[A-Za-z0-9]$/.test(character) ? character : `\\x{${(character.codePointAt(0) ?? 0).toString(16)}}`;
}

/** RE2 for one character of a LIKE pattern that is not escaped. */
export function likeCharacter(character: string): string {
  if (character === "%") return ".*";
  return character === "_" ? "." : literalCharacter(character);
}

/** SQL that turns a LIKE pattern, known only at run time and with no escapes or classes, into RE2. */
export function likeAtRunTime(sql: string): string {
  return `'(?s)' || replace(replace(regexp_escape(${sql}), '\\%', '.*'), '_', '.')`;
}
