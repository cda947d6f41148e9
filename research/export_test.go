package research

// DetectWall opens detectWall to the external tests.
var DetectWall = detectWall
