import type { Table } from "../../shared/sql/run.ts";
import { seeded } from "./random.ts";

const DECIMALS = [
  [38, 18],
  [38, 18],
  [38, 2],
  [38, 30],
  [28, 10],
  [20, 0],
  [10, 2],
  [9, 3],
] as const;

export const DIGITS_TABLE = "Parcel.Digits";

/** Numbers of every length, for the long multiplication, long division and float writing that we do ourselves. */
export function digitsTable(seed: number, rows: number): Table {
  const { below, pick } = seeded(seed);
  const digits = (count: number) => Array.from({ length: count }, () => below(10)).join("");
  const sign = () => pick(["", "-"]);
  const exact = (precision: number, scale: number) =>
    `${sign()}0${digits(below(precision - scale))}.${digits(below(scale + 1))}0`;
  const float = (length: number, least: number, most: number) =>
    `${sign()}${1 + below(9)}.${digits(below(length))}0e${least + below(most - least + 1)}`;
  const columns = [
    ...DECIMALS.map(([precision, scale], index) => ({
      name: `d${index}`,
      spark: `decimal(${precision},${scale})`,
      draw: () => exact(precision, scale),
    })),
    { name: "usual", spark: "double", draw: () => float(18, -7, 14) },
    { name: "large", spark: "double", draw: () => `${1 + below(8)}${digits(13 + below(3))}.${pick([25, 75, 125])}` },
    { name: "tiny", spark: "double", draw: () => float(15, -300, -8) },
    { name: "single", spark: "float", draw: () => float(9, -7, 6) },
    { name: "speck", spark: "float", draw: () => float(6, -36, -8) },
  ];
  return { columns, rows: Array.from({ length: rows }, () => columns.map(({ draw }) => draw())) };
}

const pairs = DECIMALS.map((_, index) => [index, (index + 1) % DECIMALS.length]);

/** Queries of that table, none of which may be refused. */
export const DIGITS_QUERIES = [
  ...pairs.map(([a, b]) => `d${a}, d${b}, d${a} * d${b}, d${a} / d${b}, d${b} / d${a}`),
  ...["usual", "large", "tiny", "single", "speck"].map((x) => `string(${x}), cast(${x} as decimal(20,9))`),
  "d0, d0 + d1, d0 - d1, d0 % d1, double(d0), cast(d4 as float), cast(d0 as decimal(12,3)), int(d0), string(d3)",
].map((list) => `select ${list} from ${DIGITS_TABLE}`);
