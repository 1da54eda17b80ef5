import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const DOCUMENTS_PER_ITEM = 250;
const SHARE_OF_TABLES = 0.4;

/**
 * Writes a valid Weaver project: 40% Tables and 60% Assumptions, 250 to an item, Warehouses and Lakehouses in turn
 * (`Warehouse/Domain0`, `Lakehouse/Domain1`, …). The same count gives the same bytes.
 * `flat` is the older layout, with a Lakehouse's Tables at its root, which Weaver now refuses.
 */
export function writeEstate(folder: string, documents: number, { flat = false }: { flat?: boolean } = {}): void {
  for (let index = 0, left = documents; left > 0; index++, left -= DOCUMENTS_PER_ITEM) {
    const isLakehouse = index % 2 === 1;
    const item = join(folder, isLakehouse ? "Lakehouse" : "Warehouse", `Domain${index}`);
    for (const [path, text] of itemFiles(Math.min(left, DOCUMENTS_PER_ITEM), isLakehouse, flat)) {
      mkdirSync(dirname(join(item, path)), { recursive: true });
      writeFileSync(join(item, path), text);
    }
  }
}

function* itemFiles(documents: number, isLakehouse: boolean, flat: boolean): Generator<[path: string, text: string]> {
  const area = isLakehouse && !flat ? "Tables/" : "";
  const tables = Math.ceil(documents * SHARE_OF_TABLES);
  yield ["schemas/Sales.yml", "Schema ID: Sales\n\nDescription: Orders and customers.\n"];
  for (let n = 0; n < tables; n++) yield [`${area}Sales.Fact${n}.sql`, table(n, isLakehouse)];
  for (let n = 0; n < documents - tables; n++) {
    const first = `Sales.Fact${n % tables}`;
    const second = `Sales.Fact${(n * 7 + 1) % tables}`;
    yield isLakehouse && n % 5 === 4
      ? [`assumptions/Sales__Rule${n}.py`, pythonAssumption(n, first, area)]
      : [`assumptions/Sales.Rule${n}.sql`, `/*\n${assumptionHeader(n)}*/\n${query(n, first, second)}\n`];
  }
}

/** The Tables of an item form a binary tree, with `Sales.Fact0` at its root. */
function table(n: number, isLakehouse: boolean): string {
  const [text, moment] = isLakehouse ? ["string", "timestamp"] : ["varchar(50)", "datetime2(6)"];
  const parent = n === 0 ? null : `Sales.Fact${(n - 1) >> 1}`;
  const declared = isLakehouse ? `Dependencies:${parent ? `\n  - ${parent}` : " []"}\n\n` : "";
  const body = parent
    ? `select s.OrderId
     , s.CustomerId
     , s.Status
     , s.Amount
     , s.PlacedAt
  from ${parent} s
 where s.Amount > ${n};`
    : `select cast(1 as bigint) as OrderId, cast(1 as bigint) as CustomerId, cast('open' as ${text}) as Status,
       cast(1 as decimal(18,2)) as Amount, cast('2026-01-01' as ${moment}) as PlacedAt;`;
  return `/*
Table ID: Sales.Fact${n}

Description: One row per order, stage ${n}.

Lineage: The order system.

Primary key: OrderId

${declared}Schema:
  OrderId: bigint
  CustomerId: bigint
  Status: ${text}
  Amount: decimal(18,2)
  PlacedAt: ${moment}
*/
${body}
`;
}

function assumptionHeader(n: number): string {
  return `Assumption ID: Sales.Rule${n}

Description: Orders obey rule ${n}.

Revision notes:
  - 2026-08-08 Created.
`;
}

function query(n: number, first: string, second: string): string {
  switch (n % 4) {
    case 0:
      return `select o.OrderId
     , o.CustomerId
  from ${first} o
 where not exists (select 1 from ${second} p where p.OrderId = o.OrderId);`;
    case 1:
      return `select OrderId, count(*) as Copies
  from ${first}
 group by OrderId
having count(*) > 1;`;
    case 2:
      return `with totals as (
  select CustomerId, sum(Amount) as Total from ${first} group by CustomerId
)
select t.CustomerId, t.Total
  from totals t
  left join ${second} p on p.CustomerId = t.CustomerId
 where p.CustomerId is null or t.Total < 0;`;
    default:
      return `select OrderId, Status
  from ${first}
 where Status is null
    or Status not in ('open', 'shipped', 'closed');`;
  }
}

function pythonAssumption(n: number, relation: string, area: string): string {
  const name = relation.replace(".", "__");
  return `"""
${assumptionHeader(n)}"""

from ${area.replace("/", ".")}${name} import ${name}
from weaver import Assumption


class Sales__Rule${n}(Assumption):
    def read(self):
        return ${name}(self).dataframe().where("Amount < 0")
`;
}
