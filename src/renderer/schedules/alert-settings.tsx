export function AlertSettings() {
  return null
}
