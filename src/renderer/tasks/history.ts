const MAX_UNDO = 200

export interface History<State> {
  past: State[]
  present: State
  future: State[]
  /** The field that the last change was typed into. */
  typingIn?: string
}

export const historyOf = <State>(present: State): History<State> => ({ past: [], present, future: [] })

/** Changes that are typed into one field in a row are undone together. */
export function changed<State>(history: History<State>, present: State, typingIn?: string): History<State> {
  if (present === history.present) return history
  const isSame = typingIn !== undefined && typingIn === history.typingIn
  const past = isSame ? history.past : [...history.past, history.present].slice(-MAX_UNDO)
  return { past, present, future: [], typingIn }
}

export function undone<State>(history: History<State>): History<State> {
  const { past, present, future } = history
  const last = past.at(-1)
  return last === undefined ? history : { past: past.slice(0, -1), present: last, future: [present, ...future] }
}

export function redone<State>(history: History<State>): History<State> {
  const [next, ...future] = history.future
  return next === undefined ? history : { past: [...history.past, history.present], present: next, future }
}
