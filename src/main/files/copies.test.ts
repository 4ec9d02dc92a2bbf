import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { keepOnce } from './copies'
import { writeNew } from './write'

test.each(['a.csv', 'README', 'a.tar.gz', 'a (7).pdf'])('each content of %s is kept once', async (name) => {
  const folder = mkdtempSync(join(tmpdir(), 'copies-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const paths = []
  for (const content of 'xyxyz') paths.push(await keepOnce(await writeNew(folder, name, content)))
  expect(paths.slice(2, 4)).toEqual(paths.slice(0, 2))
  expect(readdirSync(folder).sort()).toEqual([...new Set(paths.map((path) => basename(path)))].sort())
  expect(readdirSync(folder)).toHaveLength(3)
})
