export type Theme = "system" | "light" | "dark";

export function setTheme(theme: Theme): void {
  localStorage.setItem("theme", theme);
  applyTheme();
}

export function applyTheme(): void {
  document.documentElement.dataset["theme"] = localStorage.getItem("theme") ?? "system";
}
