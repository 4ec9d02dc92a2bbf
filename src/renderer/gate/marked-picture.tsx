import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Picture } from '../../shared/gate'
import type { Box } from '../../shared/geometry'

/** How much of the page is shown around the control: enough to read the amount beside it. */
const CLOSE_UP = { width: 560, height: 350 }
const GAP = 4

function around(box: Box, page: Picture): Box {
  const width = Math.min(Math.max(CLOSE_UP.width, box.width + 8 * GAP), page.width)
  const height = Math.min(Math.max(CLOSE_UP.height, box.height + 8 * GAP), page.height)
  const start = (middle: number, size: number, whole: number): number =>
    Math.min(Math.max(middle - size / 2, 0), whole - size)
  return {
    x: start(box.x + box.width / 2, width, page.width),
    y: start(box.y + box.height / 2, height, page.height),
    width,
    height,
  }
}

/** The page as it was when the caller asked, with a frame around the control. A click shows all of it. */
export function MarkedPicture({ picture }: { picture: Picture }) {
  const { t } = useTranslation()
  const [isWhole, setWhole] = useState(false)
  const { dataUrl, width, height, box } = picture
  const view = box && !isWhole ? around(box, picture) : { x: 0, y: 0, width, height }
  return (
    <button
      type="button"
      title={t(isWhole ? 'gate.closeUp' : 'gate.wholePage')}
      aria-label={t('gate.picture')}
      aria-pressed={isWhole}
      className={`block w-full overflow-hidden rounded-lg border ${isWhole ? 'cursor-zoom-in' : 'cursor-zoom-out'}`}
      onClick={() => setWhole(!isWhole)}
    >
      <svg viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`} className="w-full">
        <image href={dataUrl} width={width} height={height} />
        {box && (
          <rect
            x={box.x - GAP}
            y={box.y - GAP}
            width={box.width + 2 * GAP}
            height={box.height + 2 * GAP}
            rx={6}
            className="fill-none stroke-[#e5484d] stroke-3"
            vectorEffect="non-scaling-stroke"
          />
        )}
      </svg>
    </button>
  )
}
