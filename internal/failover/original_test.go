package failover

import (
	"strings"
	"testing"

	"github.com/mqscope/mqscope/internal/qmgr"
)

func TestTheMarkersDescriptionIsReadBack(t *testing.T) {
	for text, want := range map[string]original{
		"UNI -SP COMPAT":    {shareBy: "CLUSTER", cluster: "UNI", share: true, byPriority: true, properties: "COMPAT"},
		"ALL N-- V6COMPAT":  {shareBy: "CLUSNL", cluster: "ALL", properties: "V6COMPAT"},
		"UNI -S-T NONE 100": {shareBy: "CLUSTER", cluster: "UNI", share: true, trigger: true, properties: "NONE", threshold: 100},
	} {
		if got, ours := parseOriginal(text); !ours || got != want {
			t.Errorf("%s: got %#v", text, got)
		}
	}
	for _, text := range []string{"", "UNI -SP", "UNI -SP COMPAT x", "UNI -SP COMPAT 3 4", "UNI -SP COMPAT -1", "to the payments hub"} {
		if _, ours := parseOriginal(text); ours {
			t.Errorf("%q was taken for a marker's", text)
		}
	}
}

func TestTheMarkersDescriptionAlwaysFits(t *testing.T) {
	for _, properties := range []string{"COMPAT", "V6COMPAT"} {
		for _, threshold := range []string{"999", "999999999"} {
			o := originalOf(qmgr.NewObject(qmgr.Queue, "Q", "QLOCAL", []qmgr.Attr{{Name: "TRIGGER", Value: "YES"}, {Name: "PROPCTL", Value: properties}, {Name: "BOTHRESH", Value: threshold}}))
			if o.cluster = strings.Repeat("C", 48); len(o.String()) > 64 {
				t.Error(o)
			}
		}
	}
}
