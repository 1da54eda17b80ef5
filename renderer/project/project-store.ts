import { create } from "zustand";
import type { ProjectState } from "./project-state.ts";

/** Null on the welcome screen. */
export const useOpenProject = create<ProjectState | null>(() => null);

/** True while a project opens or closes. An edit made then would belong to neither, so the window takes no input. */
export const useIsSwitching = create<boolean>(() => false);

const NO_PROJECT: ProjectState = {
  root: "",
  name: "",
  items: [],
  documents: new Map(),
  shortcuts: [],
  problems: [],
  dataVersion: 0,
};

/** A part of the open project, for components that exist only while there is one. */
export function useProject<Part>(select: (project: ProjectState) => Part): Part {
  return useOpenProject((project) => select(project ?? NO_PROJECT));
}
