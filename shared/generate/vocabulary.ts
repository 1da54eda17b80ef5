const list = (words: string): string[] => words.split(", ");

const GIVEN = list("Ava, Ben, Chloe, Dev, Elena, Femi, Grace, Hiro, Ines, Jonas, Kiri, Liam, Mei, Noah, Omar, Priya");
const FAMILY = list("Adams, Brown, Chen, Diaz, Evans, Fischer, Gupta, Haddad, Ito, Jones, Kim, Lopez, Novak, Okafor");
const PEOPLE = FAMILY.flatMap((_, shift) =>
  GIVEN.map((given, index) => `${given} ${FAMILY[(index + shift) % FAMILY.length]}`),
);
const THINGS = list("Amber, Birch, Cedar, Delta, Ember, Fjord, Grove, Harbour, Iris, Juniper, Kestrel, Linden");
const STREETS = THINGS.map((name, index) => `${7 * index + 3} ${name} Street`);

/** By a pattern over `wordsOf` a name. Of those that match and have a value that fits, the first is used. */
const VOCABULARIES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/\be ?mail\b/, PEOPLE.map((name) => `${name.toLowerCase().replace(" ", ".")}@example.com`)],
  [/\b(url|website|link)$/, THINGS.map((name) => `https://example.com/${name.toLowerCase()}`)],
  [/\b(phone|telephone|mobile)\b/, Array.from({ length: 90 }, (_, index) => `202-555-01${index + 10}`)],
  [/\b(first|given) ?name$/, GIVEN],
  [/\b(last|family|sur) ?name$/, FAMILY],
  [/\bcurrency\b/, list("USD, EUR, GBP, AUD, JPY, CAD")],
  [/\bcountry( name)?$/, list("Australia, Brazil, Canada, Germany, India, Japan, Kenya")],
  [/\bcountry\b/, list("AU, BR, CA, DE, IN, JP, KE")],
  [/\b(city|town|origin|destination|location)( name)?$/, list("Sydney, Lisbon, Toronto, Berlin, Pune, Osaka, Nairobi")],
  [/\b(region|zone|area)( name)?$/, list("North, South, East, West, Central")],
  [/\b(address|street)$/, STREETS],
  [/\b(status|state|stage)$/, list("Active, Pending, Complete, Cancelled")],
  [/\b(priority|severity|level)$/, list("Low, Medium, High")],
  [/\b(type|kind|category|class|tier|segment)$/, list("Standard, Premium, Basic, Special")],
  [/\b(description|comments?|notes?|reason|message)$/, list("As agreed, Checked by hand, Needs a review, No remarks")],
  [/^name$|\b(full|customer|employee|user|person|contact|driver|manager) ?name$|\b(by|owner)$/, PEOPLE],
  [/\b(name|title|label)$/, THINGS],
];

/** A name in any style as lower-case words: `ParcelID` and `parcel_id` are both `parcel id`. */
export function wordsOf(name: string): string {
  return name
    .replaceAll(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .toLowerCase()
    .replaceAll(/[^a-z\d]+/g, " ")
    .trim();
}

/** Whether a column's name says that it identifies something. */
export function isIdentifier(name: string): boolean {
  return /\b(id|key|sk|code|number|no|ref|reference|sku)$/.test(wordsOf(name));
}

/** The texts of at most `length` that suit a column's name. Empty where it suggests none. */
export function vocabularyOf(name: string, length: number): readonly string[] {
  const words = wordsOf(name);
  return (
    VOCABULARIES.filter(([pattern]) => pattern.test(words))
      .map(([, values]) => values.filter((value) => value.length <= length))
      .find((values) => values.length > 0) ?? []
  );
}
