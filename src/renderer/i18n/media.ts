import { wordsHook } from './index'

const WORDS = {
  preview: { en: 'Preview and trim', zh: '预览并剪辑' },
  opening: { en: 'Opening…', zh: '正在打开…' },
  start: { en: 'Start of the clip', zh: '片段起点' },
  end: { en: 'End of the clip', zh: '片段终点' },
  playClip: { en: 'Play the clip', zh: '播放所选片段' },
  showFile: { en: 'Show the file', zh: '显示文件' },
  trimThis: { en: 'Trim', zh: '剪辑' },
  silent: { en: 'no sound', zh: '无声' },
  gone: { en: 'The file has been moved or deleted.', zh: '文件已被移动或删除。' },
  recording: { en: 'The recording has begun.', zh: '已开始录制。' },
  filmed: { en: 'Being recorded as a video', zh: '正在录制视频' },
  filmedByOthers: {
    en: 'A script or an agent is recording a video. Take over to keep what you do out of it.',
    zh: '脚本或智能体正在录制视频。接管后，你的操作不会被录入。',
  },
  stopRecording: { en: 'Stop and save', zh: '停止并保存' },
  pause: { en: 'Pause the speech', zh: '暂停朗读' },
  resume: { en: 'Resume the speech', zh: '继续朗读' },
  stop: { en: 'End the speech', zh: '停止朗读' },
  controls: { en: 'What is being spoken', zh: '当前朗读' },
  paused: { en: 'The speech was paused.', zh: '朗读已暂停。' },
  speaking: { en: 'The speech was resumed.', zh: '朗读已继续。' },
  stopped: { en: 'The speech was stopped before its end.', zh: '朗读已中途停止。' },
  idle: { en: 'Nothing was being spoken.', zh: '当时没有在朗读。' },
  recordRun: { en: 'Record as a video', zh: '录制为视频' },
  recordAgain: { en: 'Run again and record a video', zh: '再次运行并录制视频' },
}

/** The texts of the clip and speech Hands. */
export const useMediaWords = wordsHook(WORDS)
