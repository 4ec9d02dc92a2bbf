import { GraduationCap, Play, RotateCcw } from 'lucide-react'
import { isText, valueAt } from '../../../shared/dotted-paths'
import type { QuizView } from '../../../shared/quiz'
import type { RunDetail } from '../../../shared/runs'
import { Button } from '../../common/button'
import { Empty } from '../../common/empty'
import { phrase } from '../../i18n/index'
import { useQuizWords } from '../../i18n/quiz'
import { Result } from '../../runs/result'
import { SourceLink } from '../findings'
import { ExportButton, Marks, playing, ReviewButton, Scores, titleOf, WithQuiz } from './parts'

function Overview({ detail, quiz }: { detail: RunDetail; quiz: QuizView }) {
  const word = useQuizWords()
  const { id, url, note, marks, score, done, rounds } = quiz
  return (
    <div className="space-y-3 overflow-y-auto p-4">
      <div>
        <h2 className="truncate text-[15px] font-semibold">{titleOf(quiz)}</h2>
        {url && <SourceLink run={detail} url={url} />}
        <p className="text-muted">{word('progress', score.answered, score.total)}</p>
      </div>
      <Marks marks={marks} />
      {note && <p className="rounded-md bg-notice px-2.5 py-1.5 text-warn">{phrase(note)}</p>}
      <div className="flex flex-wrap gap-2">
        <Button look="primary" icon={done ? RotateCcw : Play} onClick={playing(id, done ? 'restart' : undefined)}>
          {word(done ? 'restart' : score.answered > 0 ? 'goOn' : 'play')}
        </Button>
        <ReviewButton quiz={quiz} />
        <ExportButton id={id} />
      </div>
      <Scores rounds={rounds} />
    </div>
  )
}

/** It keeps the answers out of sight. The other views of the result have them. */
export default function QuizResult({ detail }: { detail: RunDetail }) {
  const word = useQuizWords()
  const [id, questions] = ['id', 'questions'].map((key) => valueAt(detail.result, key))
  if (isText(id)) {
    const view = <WithQuiz id={id}>{(quiz) => <Overview detail={detail} quiz={quiz} />}</WithQuiz>
    return <Result detail={detail} own={{ label: word('quiz'), view }} />
  }
  return questions ? <Empty icon={GraduationCap} text={word('none')} /> : <Result detail={detail} />
}
