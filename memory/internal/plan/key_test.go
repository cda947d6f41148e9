package plan

import "testing"

func TestKeysKeepTheirStoredSpelling(t *testing.T) {
	for key, stored := range map[string]string{
		"Straße / Nr.": "strasse nr", "Mother's name": "mother s name", "Prénom": "prenom", "address1": "address1",
		"Fødselsdato": "fødselsdato", "Adı": "adı", "郵便番号": "郵便番号",
	} {
		if got := Key(key); got != stored {
			t.Errorf("Key(%q) = %q, but the first release stored it as %q", key, got, stored)
		}
	}
}

func TestLabelsFoldAsEverywhereElse(t *testing.T) {
	for _, pair := range [][2]string{{"Tromsø", "TROMSO"}, {"Łódź", "lodz"}, {"Post\u00adleitzahl", "postleitzahl"}} {
		if Fold(pair[0]) != Fold(pair[1]) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
	for _, list := range []string{otherParts, otherWords, fillers, ownPurposes, recordVerbs} {
		if " "+Fold(list)+" " != list && Fold(list) != list {
			t.Errorf("this list is not folded: %s", list)
		}
	}
}
