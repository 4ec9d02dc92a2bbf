import { z } from 'zod'

export type Language = 'en' | 'zh'

export const PANEL_WIDTH = { least: 340, most: 900 }

/** What the person sets in the window. */
export const preferences = z.object({
  language: z.enum(['system', 'en', 'zh']),
  theme: z.enum(['system', 'light', 'dark']),
  /** Until it is dragged, the panel follows the window's width. */
  panelWidth: z.number().min(PANEL_WIDTH.least).max(PANEL_WIDTH.most).optional(),
  tourOffered: z.boolean(),
  checksForUpdates: z.boolean(),
})
export type Preferences = z.infer<typeof preferences>
