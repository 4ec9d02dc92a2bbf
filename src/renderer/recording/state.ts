import { atom } from 'jotai'
import type { RecordingState } from '../../shared/recording'
import { on } from '../bridge'
import { send } from '../common/notices'
import { goTo } from '../destinations'
import { activePaneAtom, store } from '../state'

export const recordingAtom = atom<RecordingState>()

const load = async (): Promise<void> => store.set(recordingAtom, await send('recording', {}))

on('changed', (topics) => void (topics.includes('recording') && load()))
void load()

/** Starts one in that pane, or leads back to the one that is under way. */
export async function showRecording(pane = store.get(activePaneAtom)?.id): Promise<void> {
  if (!store.get(recordingAtom) && pane !== undefined) {
    await send('startRecording', { pane })
    await load()
  }
  goTo({ place: { section: 'recording' } })
}
