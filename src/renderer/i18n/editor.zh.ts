import type { editorEn } from './editor.en'

export const editorZh: typeof editorEn = { title: '我的任务' }
