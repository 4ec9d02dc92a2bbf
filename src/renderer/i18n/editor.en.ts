export const editorEn = { title: 'My tasks' }
