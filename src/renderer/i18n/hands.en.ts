export const handsEn = { title: 'Hands' }
