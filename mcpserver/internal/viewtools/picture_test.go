package viewtools_test

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
)

var (
	black = color.RGBA{0, 0, 0, 255}
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{255, 0, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
)

func pictureIn(t *testing.T, reply mcpserver.Reply) image.Image {
	t.Helper()
	if len(reply.Images) != 1 {
		t.Fatalf("%d images in: %s", len(reply.Images), reply.Text)
	}
	picture, _, err := image.Decode(bytes.NewReader(reply.Images[0].Data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// wantColour checks every pixel of an area, allowing for JPEG's noise.
func wantColour(t *testing.T, picture image.Image, area image.Rectangle, want color.RGBA) {
	t.Helper()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 40 }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if got := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA); !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
				t.Fatalf("the pixel at %d,%d is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestATallPageComesInParts(t *testing.T) {
	s := open(t, `<body style="margin:0"><div style="height:18000px;background:red"></div>
		<div style="height:2000px;background:blue"><div id=box style="width:120px;height:80px;background:red;margin-left:300px"></div></div>`)
	first := pictureIn(t, s.Want(`Part 1 of 10. For the next, repeat with "part":2`, "screenshot", args{"full_page": true}))
	if size := first.Bounds().Size(); size.X > 2000 || size.Y != 2000 {
		t.Errorf("the first part is %v", size)
	}
	wantColour(t, first, image.Rect(10, 1900, 20, 1990), red)
	wantColour(t, pictureIn(t, s.Want("Part 10 of 10", "screenshot", args{"full_page": true, "part": 10})), image.Rect(10, 10, 20, 1990), blue)
	s.Want("ERROR bad_argument", "screenshot", args{"full_page": true, "part": 11})
	wantColour(t, pictureIn(t, s.Want("120×80 px", "screenshot", args{"target": "css=#box", "format": "png"})), image.Rect(0, 0, 120, 80), red)
}

func TestTheSizeLimitIsOnFinalPixels(t *testing.T) {
	s := open(t, `<p>Sharp`)
	s.Want("1280×720, scale 2", "viewport", args{"width": 1280, "height": 720, "scale": 2})
	for limit, want := range map[int]int{800: 800, 2000: 2000, 0: 1280} {
		request := args{"force": true}
		if limit > 0 {
			request["max_size"] = limit
		}
		if width := pictureIn(t, s.Call("screenshot", request)).Bounds().Dx(); width > want || width < want-20 {
			t.Errorf("limit %d gave a width of %d", limit, width)
		}
	}
}

func TestAnUnchangedPictureIsNotSentAgain(t *testing.T) {
	s := open(t, `<input autofocus aria-label=Name><script>document.querySelector("input").focus()</script>`)
	pictureIn(t, s.Call("screenshot", nil))
	for range 4 {
		if reply := s.Want("Unchanged", "screenshot", nil); len(reply.Images) > 0 {
			t.Fatal("it was sent again")
		}
	}
	pictureIn(t, s.Call("screenshot", args{"force": true}))
	s.Call("type", args{"target": "Name", "text": "Ada"})
	pictureIn(t, s.Call("screenshot", nil))
}

func TestSecretsAreNeverShown(t *testing.T) {
	const secret = "correct-horse-battery"
	const place = "position:absolute;margin:0;left:0;width:300px;height:30px;font:20px/30px monospace;"
	frame := testkit.Serve(t, testkit.Pages(map[string]string{"/": `<input style="` + place + `top:0" value="4242424242424242">`}))
	s := open(t, `<body style="height:3000px"><input type=password aria-label=Password style="`+place+`top:1000px"
		oninput="echo.innerHTML = '😀<br>' + value.slice(0, 5) + '<b>' + value.slice(5) + '</b>'; copy.value = value">
		<p id=echo style="`+place+`top:1070px"></p><input id=copy aria-label=Copy style="`+place+`top:1200px">
		<iframe src="`+frame.CrossSiteURL()+`" style="position:absolute;border:0;left:400px;top:1300px"></iframe>`)
	s.Call("type", args{"target": "Password", "text": secret})
	testkit.Eventually(t, "the frame loads", func() bool { return strings.Count(s.Call("snapshot", nil).Text, " filled") == 2 })
	lacks(t, s.Call("snapshot", nil), "horse", "4242")
	lacks(t, s.Call("find", nil), "horse", "4242")

	picture := pictureIn(t, s.Want("secrets painted over", "screenshot", args{"full_page": true, "format": "png"}))
	wantColour(t, picture, image.Rect(0, 1000, 300, 1030), black)
	wantColour(t, picture, image.Rect(0, 1106, 245, 1124), black)
	wantColour(t, picture, image.Rect(0, 1200, 300, 1230), black)
	wantColour(t, picture, image.Rect(400, 1300, 690, 1330), black)
	wantColour(t, picture, image.Rect(0, 1140, 300, 1190), white)
	s.Want("secrets painted over", "look", nil)
}

func TestLookLabelsWhatCanBeReached(t *testing.T) {
	s := open(t, `<button>Under</button><p style="margin-top:2000px"><a href=/x>Below</a></p>
		<div id=wall style="position:fixed;inset:0;background:#eee"><p>Wir verwenden Cookies auf dieser Seite.</p>
		<button style="position:absolute;left:100px;top:100px;width:200px;height:50px" onclick="wall.remove()">Ablehnen</button></div>`)
	reply := s.Want("On top: cookie wall", "look", nil)
	targets := typed[struct{ Targets []struct{ Ref, Name string } }](t, reply).Targets
	if len(targets) != 1 || targets[0].Name != "Ablehnen" || !strings.Contains(reply.Text, "Targets under it: 1") {
		t.Fatalf("got %v in %s", targets, reply.Text)
	}
	if _, green, _, _ := pictureIn(t, reply).At(298, 88).RGBA(); green>>8 > 120 {
		t.Error("there is no label above the button's corner")
	}
	s.Want("Unchanged", "look", nil)
	s.Call("click", args{"target": targets[0].Ref})
	lacks(t, s.Want(`button "Under"`, "look", nil), "On top", "Below")
}

func TestViewportReachesThePage(t *testing.T) {
	s := open(t, `<meta name=viewport content="width=device-width"><style>p { display: none }
		@media (max-width: 500px) and (pointer: coarse) { #phone { display: block } }
		@media (prefers-color-scheme: dark) { #dark { display: block } }</style><p id=phone>Phone</p><p id=dark>Dark</p>`)
	s.Want("Viewport 390×844, scale 3, touch, light.", "viewport", args{"device": "phone"})
	s.Want("Viewport 390×844, scale 3, touch, dark.", "viewport", args{"color_scheme": "dark"})
	s.Want("Phone\nDark", "snapshot", nil)
	s.Want("390×844 px.", "screenshot", nil)
	s.Want("Viewport 1000×720, scale 1, dark.", "viewport", args{"device": "desktop", "width": 1000})
	lacks(t, s.Call("snapshot", nil), "Phone")
	s.Want("ERROR bad_argument", "viewport", args{"width": 5})
}
