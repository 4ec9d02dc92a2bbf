import { access, constants, stat } from 'node:fs/promises'
import { delimiter, isAbsolute, join } from 'node:path'

/** An app that is started from the Dock has none of these on its PATH. */
const MAC_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin']

const programName = (name: string): string => (process.platform === 'win32' ? `${name}.exe` : name)

const canRun = (path: string): Promise<boolean> =>
  access(path, constants.X_OK)
    .then(async () => (await stat(path)).isFile())
    .catch(() => false)

/** The program at `chosen`, which may be its folder, or else on the PATH. */
export async function findProgram(name: string, chosen = ''): Promise<string | undefined> {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...(process.platform === 'darwin' ? MAC_FOLDERS : [])]
  const paths = (chosen ? [chosen] : folders).map((folder) => join(folder, programName(name)))
  for (const path of [chosen, ...paths]) if (isAbsolute(path) && (await canRun(path))) return path
  return undefined
}
