/** Does `work` at once when it is called. Calls that follow closely are served together, once in each `restMs`. */
export function paced(restMs: number, work: () => void): () => void {
  let isResting = false
  let isWanted = false
  function call(): void {
    isWanted = isResting
    if (isResting) return
    isResting = true
    setTimeout(() => {
      isResting = false
      if (isWanted) call()
    }, restMs)
    work()
  }
  return call
}
