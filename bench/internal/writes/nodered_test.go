//go:build apps

package writes

import "github.com/readback-mcp/readback/fixtures/apps"

// inFile holds if one of the app's files has the text.
func inFile(file, text string) probe {
	return shell(`grep -rsF -- '` + text + `' ` + file + ` || true`)
}

func deployed(text string) probe { return inFile("flows.json", text) }

// deployAsOther deploys what a command prints.
func deployAsOther(command string) step {
	return asOther(command + ` | "${admin[@]}" "$base/flows" -d @-`)
}

// flowEditor starts from the first flows, since a deploy sends them all.
var flowEditor = together(deployAsOther("cat first-flows.json"), open("/"), await("Reminder"))

// rename changes a node in the editor, and sends nothing.
func rename(node, name string) step {
	return together(doubleClick(node), fill("Name", name), click("Done"))
}

func importNodes(json string) step {
	return together(press("Control+i"), at("", `(?s)Import nodes.*?textbox[^\[]*`, filling(json)), click(`button "Import"`))
}

var theirChange = deployAsOther("sed s/Leftover/Theirs/ first-flows.json")

var deploy = click(`link "Deploy"`)

// asOther runs a script in which $admin is a request with a session of its own.
func asOther(script string) step {
	return otherShell(`base=http://127.0.0.1:$PORT
		token=$(curl -fs "$base/auth/token" -d "client_id=node-red-admin&grant_type=password&scope=*&username=ada&password=$PASSWORD" | cut -d'"' -f4)
		admin=(curl -fs -H "Authorization: Bearer $token" -H 'Content-Type: application/json')
		` + script)
}

var endEditorSession = signedOut(asOther(`for other in $(grep -o '"accessToken":"[^"]*"' .sessions.json | cut -d'"' -f4 | grep -vF "$token"); do
	"${admin[@]}" "$base/auth/revoke" -d "{\"token\":\"$other\"}"; done`))

// Node-RED is a jQuery canvas with trays, Monaco and a WebSocket. One button sends all that was changed.
var nodered = suite{"nodered", steps{open("/"), await("Username"), submit("Username", apps.User, "Password", apps.Password), await("Reminder")}, []write{
	{"rename flow", saves, deployed(`"Loft"`),
		steps{flowEditor, rename(`link "Attic"`, "Loft"), deploy}},
	{"set interval", saves, deployed(`"repeat":"3600"`),
		steps{flowEditor, doubleClick("Tick"), fill("Repeat", "interval"), fill("every", "3600"), click("Done"), deploy}},
	{"edit function", saves, deployed(`if (msg.payload) {\n  msg.payload *= 2;\n}\nreturn msg;`),
		steps{flowEditor, doubleClick("Scale"), fill("Editor content", "if (msg.payload) {\n  msg.payload *= 2;\n}\nreturn msg;"), click("Done"), deploy}},
	{"toggle an option", saves, deployed(`"console":true`),
		steps{flowEditor, doubleClick("Print"), fill("system console", "yes"), click("Done"), deploy}},
	{"delete node", saves, not(deployed(`"junk"`)),
		steps{flowEditor, click("Leftover"), press("Delete"), deploy}},
	{"import and deploy by key", saves, deployed("Brought in"),
		steps{flowEditor, importNodes(`[{"id":"in1","type":"comment","name":"Brought in","x":400,"y":300}]`), press("Control+d")}},
	{"save to library", saves, shell(`ls lib/flows/boiler.json 2>/dev/null || true`),
		steps{flowEditor, press("Control+e"), click("Local"), fill("Export as", "boiler.json"), click("Export to library")}},
	{"deploy despite a warning", saves, deployed("Half done"),
		steps{flowEditor, importNodes(`[{"id":"in2","type":"comment","name":"Half done","x":400,"y":360}, {"id":"in3","type":"http in","url":"","method":"get","x":400,"y":420,"wires":[[]]}]`), deploy, click("Confirm deploy")}},
	{"inject", saves, shell(`cat ticks.txt 2>/dev/null || true`),
		steps{flowEditor, doubleClick("Tick"), click("inject now")}},
	{"merge after a conflict", saves, deployed(`"Garret"`),
		steps{flowEditor, rename(`link "Attic"`, "Garret"), theirChange, deploy, await("can be merged"), click(`button "Merge"`), deploy}},

	{"deploy conflict", heldBack, deployed(`"Eaves"`),
		steps{flowEditor, rename(`link "Attic"`, "Eaves"), theirChange, deploy}},
	{"export after the session ended", refused, inFile("lib/flows/late.json", "Reminder"),
		steps{flowEditor, press("Control+e"), click("Local"), fill("Export as", "late.json"), endEditorSession, click("Export to library")}},
	{"deploy after the session ended", refused, deployed(`"Rafters"`),
		steps{flowEditor, rename(`link "Attic"`, "Rafters"), endEditorSession, deploy}},
	{"deploy with the server down", refused, deployed(`"Gable"`),
		steps{flowEditor, rename(`link "Attic"`, "Gable"), serverDown, deploy}},
	// The flows are first written under this name.
	{"deploy that cannot be written", refused, deployed(`"Dormer"`),
		steps{flowEditor, rename(`link "Attic"`, "Dormer"), while(otherShell(`mkdir 'flows.json.$$$'`), deploy, otherShell(`rmdir 'flows.json.$$$'`))}},
}}
