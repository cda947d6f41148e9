// Package forms fills web forms in Chrome and reports what the page really
// kept.
//
// [Inspect] lists a tab's forms and their fields under the labels that a person
// reads. [Fill] enters values with real input events, waits for the page to
// settle, reads every field back, and gives each value a [Verdict]. Both work
// through frames and shadow roots, and on a rod page of your own by way of
// [browser.FromPage].
package forms
