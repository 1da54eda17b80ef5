import sax from "sax";

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, unknown>>;
  readonly children: XmlElement[];
  text: string;
}

/** The root element. Throws where the document is not well formed. */
export function parseXml(xml: string): XmlElement {
  const open: XmlElement[] = [{ name: "", attributes: {}, children: [], text: "" }];
  const parser = Object.assign(sax.parser(true), {
    onerror(error: Error) {
      throw error;
    },
    onopentag({ name, attributes }: sax.Tag) {
      const element = { name, attributes, children: [], text: "" };
      open.at(-1)!.children.push(element);
      open.push(element);
    },
    ontext: (text: string) => void (open.at(-1)!.text += text),
    onclosetag: () => void open.pop(),
  });
  parser.write(xml).close();
  return open[0]!.children[0]!;
}
