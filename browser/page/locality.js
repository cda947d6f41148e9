// Where the page takes its user to be.

export function localityMeasure() {
  return { locale: navigator.language, timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
}
