import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { run } from '../../scripts/shell.js'

/** It comes with Windows, and knows C# 5. */
const COMPILER = 'Microsoft.NET/Framework64/v4.0.30319/csc.exe'

/** Compiles hand.exe into a folder. */
export function buildLauncher(folder: string): void {
  mkdirSync(folder, { recursive: true })
  const words = ['/nologo', `/out:${join(folder, 'hand.exe')}`, join(import.meta.dirname, 'hand.cs')]
  run(join(process.env.SystemRoot ?? 'C:/Windows', COMPILER), words)
}
