/** An argument is quoted, and then escaped once more as the value of a key. `%` would begin a field code. */
const argument = (text: string): string =>
  `"${text.replaceAll(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%')

const execLine = (command: readonly string[]): string => `Exec=${command.map(argument).join(' ')}`

/** A file for a Linux desktop's autostart folder. */
export const desktopEntry = (command: readonly string[]): string =>
  ['[Desktop Entry]', 'Type=Application', 'Name=Browser Hand', execLine(command), 'Terminal=false', ''].join('\n')

/** A desktop's own settings switch an entry off by adding a line to it. */
export const startsCommand = (entry: string, command: readonly string[]): boolean =>
  entry.split(/\r?\n/).includes(execLine(command)) &&
  !/^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)/m.test(entry)
