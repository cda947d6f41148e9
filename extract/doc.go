// Package extract is pure logic on the text of a page: whether a quote stands
// in it, whether a sentence keeps to the passage that it cites, how to link to that quote, how to cut it into passages and parts,
// whether it addresses an AI, and whether a listing is complete.
//
// It does no I/O. Offsets are byte offsets. Turning HTML into text is the job
// of the content sub-package, and ranking passages that of rank.
package extract
