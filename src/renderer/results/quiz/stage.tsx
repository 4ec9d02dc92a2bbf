import { RotateCcw } from 'lucide-react'
import type { QuizView } from '../../../shared/quiz'
import { Button } from '../../common/button'
import { useQuizWords } from '../../i18n/quiz'
import type { StageProps } from '../stage-frame'
import { focusIfFree } from './focus'
import { ExportButton, Marks, playing, ReviewButton, Scores, WithQuiz } from './parts'
import { QuestionCard } from './question'

function Ending({ quiz }: { quiz: QuizView }) {
  const word = useQuizWords()
  const { id, score, rounds } = quiz
  return (
    <div ref={focusIfFree} tabIndex={-1} className="mx-auto max-w-md space-y-6 pt-6">
      <output className="block text-center text-muted">
        <span className="block text-5xl/16 font-semibold text-ink tabular-nums">
          {score.right} / {score.total}
        </span>
        {word('firstTry')}
      </output>
      <div className="flex flex-wrap justify-center gap-2">
        <Button look="primary" icon={RotateCcw} onClick={playing(id, 'restart')}>
          {word('restart')}
        </Button>
        <ReviewButton quiz={quiz} />
        <ExportButton id={id} />
      </div>
      <Scores rounds={rounds} />
    </div>
  )
}

function Round({ quiz, size }: Pick<StageProps, 'size'> & { quiz: QuizView }) {
  const { question, number = 0, marks, verdict } = quiz
  return (
    <div data-quiz className="@container flex-1 overflow-y-auto">
      <div
        className={`mx-auto max-w-2xl space-y-5 px-6 py-8 @[100rem]:[zoom:1.75] ${size === 'full' ? '[zoom:1.5]' : '@6xl:[zoom:1.35]'}`}
      >
        <Marks marks={marks} number={number} />
        {question ? (
          <QuestionCard
            key={`${number} ${question.prompt} ${!verdict}`}
            quiz={quiz}
            question={question}
            number={number}
          />
        ) : (
          <Ending quiz={quiz} />
        )}
      </div>
    </div>
  )
}

export default function QuizStage({ id, size }: StageProps) {
  return <WithQuiz id={id}>{(quiz) => <Round quiz={quiz} size={size} />}</WithQuiz>
}
