import type { StoredTask, TaskOutput } from '../../src/shared/saved-tasks.ts'
import type { Hand, Routes } from '../support/fixtures.ts'
import { formOf, reply } from '../tasks/support.ts'

export const form = (controls: string): string => `<form method="post" action="/sent">${controls}</form>`

/** `/sent` notes the values of each form that is posted to it. */
export const noting = (posted: string[]): Routes => ({
  '/sent': async (request, response) => {
    posted.push([...(await formOf(request)).values()].join('|'))
    reply(response, '<h1>Thanks</h1>')
  },
})

export const play = (hand: Hand, id: string, input: object = {}) =>
  hand.json<TaskOutput>(['template', 'run', id], { input })

export const save = (hand: Hand, task: object) => hand.json<StoredTask>(['task', 'save'], { input: { task } })

export const stepsOf = async (hand: Hand, id: string) => (await hand.json<StoredTask>(['task', 'show', id])).task.steps
