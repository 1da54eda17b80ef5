type Language = "spark" | "tsql" | "duckdb";

/** Quotes one part of a name, so that any text is read back as exactly that name. */
export function quoteName(name: string, language: Language): string {
  if (language === "tsql") return `[${name.replaceAll("]", "]]")}]`;
  const quote = language === "spark" ? "`" : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

/** An expression, on one line, whose value is exactly `text`. */
export function stringLiteral(text: string, language: Language): string {
  if (language === "spark") {
    const escaped = text.replaceAll(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r");
    // Spark substitutes ${name} in a statement before it parses it.
    return `'${escaped.replaceAll("\0", "\\u0000").replaceAll("${", "$\\{")}'`;
  }
  // Weaver indents the T-SQL that it installs, which would change a literal that spans lines.
  const [character, join] = language === "tsql" ? ["char", " + "] : ["chr", " || "];
  const pieces = text
    .split(/([\0\r\n])/)
    .map((piece, index) => (index % 2 ? `${character}(${piece.charCodeAt(0)})` : `'${piece.replaceAll("'", "''")}'`));
  return pieces.length === 1 ? pieces.join("") : `(${pieces.filter((piece) => piece !== "''").join(join)})`;
}
