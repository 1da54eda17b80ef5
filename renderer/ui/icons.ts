import {
  ChartColumn,
  Eye,
  FlaskConical,
  Folder,
  Link2,
  ShieldCheck,
  Table2,
  Warehouse,
  Waves,
  type LucideIcon,
} from "lucide-react";
import type { DocumentKind, ItemType } from "../../shared/document/kinds.ts";
import type { Relation } from "../../shared/project/model.ts";

export const ITEM_ICONS: Readonly<Record<ItemType, LucideIcon>> = {
  Lakehouse: Waves,
  Warehouse,
  SemanticModel: ChartColumn,
};

export const KIND_ICONS: Readonly<Record<DocumentKind | Relation["kind"], LucideIcon>> = {
  Assumption: ShieldCheck,
  Test: FlaskConical,
  Table: Table2,
  View: Eye,
  Folder,
  Shortcut: Link2,
  ModelTable: Table2,
};
