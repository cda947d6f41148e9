//go:build apps

package writes

import (
	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/fixtures/apps"
)

func deployed(text string) probe { return inFile("flows.json", text) }

// deployAsOther deploys what a command prints, in a session of its own.
func deployAsOther(command string) step {
	return otherShell(`base=http://127.0.0.1:$PORT
		token=$(curl -fs "$base/auth/token" -d "client_id=node-red-admin&grant_type=password&scope=*&username=ada&password=$PASSWORD" | cut -d'"' -f4)
		` + command + ` | curl -fs -H "Authorization: Bearer $token" -H 'Content-Type: application/json' "$base/flows" -d @-`)
}

// flowEditor starts from the first flows, since a deploy sends them all.
var flowEditor = together(deployAsOther("cat first-flows.json"), open("/"), await("Reminder"))

// editNode uses Enter, since a busy machine can stretch a double click past what the canvas allows.
func editNode(name string) step { return together(click(name), press("Enter"), await("Properties")) }

// rename changes a flow in the editor, and sends nothing.
func rename(tab, name string) step {
	return together(doubleClick(tab), fill("Name", name), click("Done"))
}

// importNodes ends by putting them down on the empty canvas.
func importNodes(json string) step {
	return together(press("Control+i"), fill("Import nodes", json), click(`button "Import"`), call("click", client.Args{"x": 600, "y": 500}))
}

var theirChange = deployAsOther("sed s/Leftover/Theirs/ first-flows.json")

var deploy = click(`link "Deploy"`)

// Node-RED is a jQuery canvas with trays, Monaco and a WebSocket. One button sends all that was
// changed. When a session ends, a sign-in dialog covers the page at once, so no write can follow that.
var nodered = suite{"nodered", steps{open("/"), await("Username"), submit("Username", apps.User, "Password", apps.Password), await("Reminder")}, []write{
	{"rename flow", saves, deployed(`"Loft"`),
		steps{flowEditor, rename(`link "Attic"`, "Loft"), deploy}},
	{"set interval", saves, deployed(`"repeat":"3600"`),
		steps{flowEditor, editNode("Tick"), fill("Repeat", "interval"), fill("every", "3600"), click("Done"), deploy}},
	{"edit function", saves, deployed(`if (msg.payload) {\n  msg.payload *= 2;\n}\nreturn msg;`),
		steps{flowEditor, editNode("Scale"), fill("Editor content", "if (msg.payload) {\n  msg.payload *= 2;\n}\nreturn msg;"), click("Done"), deploy}},
	{"toggle an option", saves, deployed(`"console":true`),
		steps{flowEditor, editNode("Print"), fill("system console", "yes"), click("Done"), deploy}},
	{"delete node", saves, not(deployed(`"junk"`)),
		steps{flowEditor, click("Leftover"), press("Delete"), deploy}},
	{"import and deploy by key", saves, deployed("Brought in"),
		steps{flowEditor, importNodes(`[{"id":"in1","type":"comment","name":"Brought in","x":400,"y":300}]`), press("Control+d")}},
	{"save to library", saves, hasFile("lib/flows/boiler.json"),
		steps{flowEditor, press("Control+e"), click("Local"), fill("Export as", "boiler.json"), click("Export to library")}},
	{"deploy despite a warning", saves, deployed("Half done"),
		steps{flowEditor, importNodes(`[{"id":"in2","type":"comment","name":"Half done","x":400,"y":360}, {"id":"in3","type":"http in","url":"","method":"get","x":400,"y":420,"wires":[[]]}]`), deploy, click("Confirm deploy")}},
	{"inject", saves, hasFile("ticks.txt"),
		steps{flowEditor, editNode("Tick"), click("inject now")}},
	{"merge after a conflict", saves, deployed(`"Garret"`),
		steps{flowEditor, rename(`link "Attic"`, "Garret"), theirChange, deploy, await("can be merged"), click(`button "Merge"`), deploy}},

	{"deploy conflict", heldBack, deployed(`"Eaves"`),
		steps{flowEditor, rename(`link "Attic"`, "Eaves"), theirChange, deploy}},
	{"inject into a node that has gone", refused, hasFile("tocks.txt"),
		steps{flowEditor, editNode("Tick"), deployAsOther("sed s/tick/tock/g first-flows.json"), click("inject now")}},
	{"export with the server down", refused, inFile("lib/flows/late.json", "Reminder"),
		steps{flowEditor, press("Control+e"), click("Local"), fill("Export as", "late.json"), serverDown, click("Export to library")}},
	{"deploy with the server down", refused, deployed(`"Gable"`),
		steps{flowEditor, rename(`link "Attic"`, "Gable"), serverDown, deploy}},
	// The flows are first written under this name.
	{"deploy that cannot be written", refused, deployed(`"Dormer"`),
		steps{flowEditor, rename(`link "Attic"`, "Dormer"), while(otherShell(`mkdir 'flows.json.$$$'`), deploy, otherShell(`rmdir 'flows.json.$$$'`))}},
}}
