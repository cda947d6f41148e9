//go:build apps

package writes

func booked(text string) probe { return inFile("home.beancount", text) }

func report(name string) step { return open("/home/" + name + "/") }

func addEntry(kind string) step {
	return together(report("journal"), click(`link "+"`), click(`button "`+kind+`"`))
}

// entry opens the source of the one entry of a day.
func entry(day string) step {
	return together(report("journal"), click(`link "`+day+`"`), await("Location"))
}

func sourceFile(name string) step {
	return func(a *agent) { open("/home/editor/?file_path=" + a.app.Dir + "/" + name)(a) }
}

func source(text string) step { return fill("Editor", text) }

func purchase(day, payee, amount string) string {
	return day + ` * "` + payee + `" "Shopping"` + "\n  Expenses:Food  " + amount + " EUR\n  Assets:Bank"
}

func renameDocument(name, to string) step {
	return together(report("documents"), click(name), press("F2"), fill("Unnamed text", to))
}

func uploadForImport(file string) step {
	return together(report("import"), fill("Upload files for import", file))
}

var save = click(`button "Save"`)

// Fava is Svelte with CodeMirror 6 and a poll for changes. Its record is the text of a ledger.
var fava = suite{"fava", nil, []write{
	{"add transaction", saves, booked(`"Fishmonger" "Two trout"`),
		steps{addEntry("Transaction"), submit("Payee", "Fishmonger", "Narration", "Two trout", "Account", "Expenses:Food", "Amount", "0.00 EUR")}},
	{"add balance", saves, booked("balance Assets:Cash"),
		steps{addEntry("Balance"), submit("Account", "Assets:Cash", "Number", "0", "Currency", "EUR")}},
	{"add note", saves, booked(`note Assets:Bank "Rang the branch"`),
		steps{addEntry("Note"), fill("Account", "Assets:Bank", "Comment", "Rang the branch"), save}},
	{"add and continue", saves, booked(`note Expenses:Rent "Due in May"`),
		steps{addEntry("Note"), fill("Account", "Expenses:Rent", "Comment", "Due in May", "continue", "yes"), save}},
	{"edit entry", saves, booked("14.25 EUR"),
		steps{entry("2026-01-10"), source(purchase("2026-01-10", "Baker", "14.25")), save}},
	{"delete entry", saves, not(booked("Butcher")),
		steps{entry("2026-01-11"), click(`button "Delete"`)}},
	{"edit file", saves, inFile("prices.beancount", "price GBP 1.15 EUR"),
		steps{sourceFile("prices.beancount"), source("2026-01-02 price GBP 1.15 EUR\n"), save}},
	{"edit file and save by key", saves, inFile("budget.beancount", "450.00 EUR"),
		steps{sourceFile("budget.beancount"), source(`2026-01-02 custom "budget" Expenses:Food "monthly" 450.00 EUR`), press("Control+s")}},
	{"rename document", saves, hasFile("documents/Expenses/Food/2026-01-05-bill.txt"),
		steps{renameDocument("receipt.txt", "2026-01-05-bill.txt"), click(`button "Move"`)}},
	{"upload", saves, hasFile("inbox/leaf.png"),
		steps{uploadForImport("leaf.png"), click(`button "Upload"`)}},
	{"delete upload", saves, not(hasFile("inbox/december.txt")),
		steps{report("import"), agree, click("december.txt / ×")}},

	{"amount that is none", refused, booked("Chandler"),
		steps{addEntry("Transaction"), submit("Payee", "Chandler", "Narration", "Candles", "Account", "Expenses:Food", "Amount", "a few @@ {")}},
	{"balance with no number", refused, booked("balance Income:Salary"),
		steps{addEntry("Balance"), fill("Account", "Income:Salary", "Currency", "EUR"), save}},
	{"entry conflict", refused, booked("21.00 EUR"),
		steps{entry("2026-01-12"), source(purchase("2026-01-12", "Grocer", "21.00")), together(otherShell(`sed -i s/Grocer/Greengrocer/ home.beancount`), save)}},
	{"delete conflict", refused, not(booked("Dairy")),
		steps{entry("2026-01-13"), together(otherShell(`sed -i 's/"Dairy" "Shopping"/"Dairy" "Milk"/' home.beancount`), click(`button "Delete"`))}},
	{"file conflict", refused, inFile("prices.beancount", "price CHF"),
		steps{sourceFile("prices.beancount"), source("2026-01-02 price CHF 1.05 EUR\n"), together(otherShell(`echo '; theirs' >>prices.beancount`), save)}},
	{"upload name taken", refused, inFile("inbox", "spring meeting"),
		steps{uploadForImport("minutes.txt"), click(`button "Upload"`)}},
	{"rename onto a document", refused, not(hasFile("documents/Expenses/Food/2026-01-06-menu.txt")),
		steps{renameDocument("menu.txt", "2026-01-07-card.txt"), together(otherShell(`echo theirs >documents/Expenses/Food/2026-01-07-card.txt`), click(`button "Move"`))}},
	{"add with the server down", refused, booked("Nobody answers"),
		steps{addEntry("Note"), fill("Account", "Assets:Bank", "Comment", "Nobody answers"), serverDown, save}},
}}
