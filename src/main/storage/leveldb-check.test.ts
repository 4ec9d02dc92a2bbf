import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { extract } from 'tar'
import { expect, onTestFinished, test } from 'vitest'
import { isDamagedLevelDb } from './leveldb-check'

/** A local storage as Chromium wrote it. */
function storage(): string {
  const cwd = mkdtempSync(join(tmpdir(), 'leveldb-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  const filter = (path: string): boolean => /Partitions.*Local Storage/.test(path)
  extract({ file: 'tests/upkeep/home-0.1.0.tar.gz', cwd, sync: true, preserveOwner: false, filter })
  return join(cwd, ...globSync('**/leveldb', { cwd }))
}

/** Whether the database counts as damaged with each of these contents of one file. */
function verdicts(name: string, change: (bytes: Buffer, at: number) => Buffer): boolean[] {
  const folder = storage()
  const bytes = readFileSync(join(folder, name))
  return Array.from(bytes, (_, at) => {
    writeFileSync(join(folder, name), change(Buffer.from(bytes), at))
    return isDamagedLevelDb(folder)
  })
}

const cut = (bytes: Buffer, at: number): Buffer => bytes.subarray(0, at)

test('a log that is cut or has noise in it is left to Chromium', () => {
  expect(isDamagedLevelDb(storage())).toBe(false)
  expect(verdicts('000003.log', cut)).not.toContain(true)
  expect(verdicts('000003.log', (bytes, at) => bytes.fill(0xa5, at))).not.toContain(true)
})

test.each(['CURRENT', 'MANIFEST-000001'])('%s is damaged if it is cut, changed or missing', (name) => {
  expect(verdicts(name, cut)).not.toContain(false)
  expect(verdicts(name, (bytes, at) => bytes.fill(bytes.readUInt8(at) ^ 0x40, at, at + 1))).not.toContain(false)
  const folder = storage()
  rmSync(join(folder, name))
  expect(isDamagedLevelDb(folder)).toBe(true)
})
