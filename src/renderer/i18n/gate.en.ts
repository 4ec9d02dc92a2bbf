export const gateEn = { title: 'Approvals' }
