//go:build apps

package writes

import "github.com/readback-mcp/readback/fixtures/apps"

const (
	shop     = "/buckets/shop"
	products = shop + "/collections/products/records"
)

// console leaves the app first, or only the part after # would change and old messages would stay.
func console(route string) step {
	return together(open("/v1/__lbheartbeat__"), open("/v1/admin/#"+route))
}

func product(id string) step {
	return together(console(products+"/"+id+"/attributes"), await("Update record"))
}

func form(route, button string) step { return together(console(route), await(button)) }

func kept(path, text string) probe { return api("/v1"+path, text) }

func setPassword(from, to string) step {
	return otherShell(`curl -fs -X PUT -u "ada:` + from + `" -H 'Content-Type: application/json' -d '{"data":{"password":"` + to + `"}}' "http://127.0.0.1:$PORT/v1/accounts/ada"`)
}

// require makes one field of a product the required one.
func require(field string) step {
	return otherShell(`curl -fs -X PATCH -u "ada:$PASSWORD" -H 'Content-Type: application/merge-patch+json' -d '{"data":{"schema":{"required":["` + field + `"]}}}' "http://127.0.0.1:$PORT/v1` + shop + `/collections/products"`)
}

// Kinto's admin is React with Redux and forms made from JSON schemas, on a REST API with ETags and batches.
var kinto = suite{"kinto", steps{form("/", "Setup"), submit("Authentication method", "Kinto Account Auth", "Username", apps.User, "Password", apps.Password), await("Connected as")}, []write{
	{"create bucket", saves, kept("/buckets", `"garden"`),
		steps{form("/buckets/create", "Bucket id"), submit("Bucket id", "garden")}},
	{"bucket metadata", saves, kept(shop, `"town":"Leith"`),
		steps{form(shop+"/attributes", "Update bucket"), submit("Bucket metadata (JSON)", `{"town": "Leith"}`)}},
	{"create collection", saves, kept(shop+"/collections", `"orders"`),
		steps{form(shop+"/collections/create", "Collection id"), submit("Collection id", "orders", "Cache expires", "60")}},
	{"group member", saves, kept(shop+"/groups/staff", "account:grace"),
		steps{form(shop+"/groups/staff/attributes", "Update group"), submit("Member name", "account:grace")}},
	{"permissions", saves, kept(shop, `"read":["system.Authenticated"]`),
		steps{form(shop+"/permissions", "Anonymous"), submit("Authenticated / read", "yes")}},
	{"create record", saves, kept(products+"?name=Colander&price=12.5&colour=green&stocked=true", "Colander"),
		steps{form(products+"/create", "Create record"), submit("Name", "Colander", "Price", "12.5", "Colour", "green", "In stock", "yes")}},
	{"create two in a batch", saves, kept(products+"?name=Tongs", "Tongs"),
		steps{form(products+"/bulk", "In stock"), submit("Name #1", "Grater", "Name #2", "Tongs", "Price #2", "4")}},
	{"edit record", saves, kept(products+"/kettle", `"price":32`),
		steps{product("kettle"), fill("Price", "32"), click("Update record")}},
	{"toggle in a record", saves, kept(products+"/teapot", `"stocked":true`),
		steps{product("teapot"), submit("In stock", "yes")}},
	{"edit record by Enter", saves, kept(products+"/ladle", "Soup ladle"),
		steps{product("ladle"), enter("Name", "Soup ladle")}},
	{"delete record in the list", saves, not(kept(products, `"Mug"`)),
		steps{form(products, "Mug"), agree, click("Mug / Delete record")}},
	{"delete record in its form", saves, not(kept(products, `"Jug"`)),
		steps{product("jug"), agree, click("Delete record")}},
	{"delete bucket", saves, not(kept("/buckets", `"scratch"`)),
		steps{form("/buckets/scratch/attributes", "Danger Zone"), fill("Please enter the bucket id to delete as a confirmation", "scratch"), agree, click("Delete bucket")}},

	{"bucket id taken", refused, kept("/buckets?id=private", "private"),
		steps{form("/buckets/create", "Bucket id"), submit("Bucket id", "private")}},
	{"collection id taken", refused, kept(shop+"/collections/drafts", `"cache_expires":77`),
		steps{form(shop+"/collections/create", "Collection id"), submit("Collection id", "drafts", "Cache expires", "77")}},
	{"price under the minimum", refused, kept(products+"/whisk", `"price":-3`),
		steps{product("whisk"), submit("Price", "-3")}},
	{"edit conflict", refused, kept(products+"/bowl", "My bowl"),
		steps{product("bowl"), otherAPI("PATCH", "/v1"+products+"/bowl", `{"data":{"price":6}}`), submit("Name", "My bowl")}},
	{"delete conflict", refused, not(kept(products, `"Plate"`)),
		steps{product("plate"), otherAPI("PATCH", "/v1"+products+"/plate", `{"data":{"price":6}}`), agree, click("Delete record")}},
	{"batch against a new schema", refused, kept(products+"?name=Peeler", "Peeler"),
		steps{form(products+"/bulk", "In stock"), fill("Name #1", "Peeler", "Name #2", "Masher"), while(require("barcode"), click("Bulk create"), require("name"))}},
	{"edit after the password changed", refused, kept(products+"/spoon", "Teaspoon"),
		steps{product("spoon"), fill("Name", "Teaspoon"), while(setPassword(apps.Password, "another"), click("Update record"), setPassword("another", apps.Password))}},
	{"edit with the server down", refused, kept(products+"/sieve", "Fine sieve"),
		steps{product("sieve"), serverDown, submit("Name", "Fine sieve")}},
}}
