const lastTasks = new Map<string, Promise<unknown>>();

/** Runs a task once every earlier task with the same key has ended, whichever connection asked for it. */
export function inTurn<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
  const result = (lastTasks.get(key) ?? Promise.resolve()).then(task);
  const release = (): void => {
    if (lastTasks.get(key) === ended) lastTasks.delete(key);
  };
  const ended = result.then(release, release);
  lastTasks.set(key, ended);
  return result;
}

/** Resolves once no task is running or waiting, so that the process can end without cutting a write short. */
export async function allTurnsTaken(): Promise<void> {
  while (lastTasks.size > 0) await Promise.all(lastTasks.values());
}
