package failover

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mqscope/mqscope/internal/qmgr"
)

// original is what a failover changes on the old node and must later put back or hand on.
// It is kept in the description of the marker, which has room for 64 characters.
type original struct {
	shareBy, cluster string // CLUSTER or CLUSNL, and its value
	share            bool   // the queue was SHARE
	byPriority       bool   // the transmission queue was MSGDLVSQ(PRIORITY)
	trigger          bool   // the queue was TRIGGER
	properties       string // the queue's PROPCTL, or ALL for any that loses no properties
	threshold        int    // the queue's BOTHRESH

	ahead int // priorityAhead of the new instance, which is kept as the marker's DEFPRTY
}

// highestThreshold is the most that fits the description. A failover's backouts do not reach a higher one.
const highestThreshold = 999

func originalOf(queue *qmgr.Object) original {
	o := original{share: !queue.Is("SHARE", "NO"), trigger: queue.Is("TRIGGER", "YES"), properties: "COMPAT"}
	if queue.Is("PROPCTL", "NONE") {
		o.properties = "NONE"
	} else if queue.Is("PROPCTL", "ALL", "FORCE", "V6COMPAT") {
		o.properties = "ALL"
	}
	if threshold := queue.IntOrZero("BOTHRESH"); threshold <= highestThreshold {
		o.threshold = threshold
	}
	return o
}

func letter(set bool, letter string) string {
	if set {
		return letter
	}
	return "-"
}

func (o original) String() string {
	flags := letter(o.shareBy == "CLUSNL", "N") + letter(o.share, "S") + letter(o.byPriority, "P")
	if o.trigger {
		flags += "T"
	}
	return strings.TrimSuffix(fmt.Sprintf("%s %s %s %d", o.cluster, flags, o.properties, o.threshold), " 0")
}

func parseOriginal(text string) (original, bool) {
	words := append(strings.Fields(text), "0")
	if len(words) < 4 {
		return original{}, false
	}
	has := func(flag string) bool { return strings.Contains(words[1], flag) }
	o := original{shareBy: "CLUSTER", cluster: words[0], share: has("S"), byPriority: has("P"), trigger: has("T"), properties: words[2]}
	if has("N") {
		o.shareBy = "CLUSNL"
	}
	o.threshold, _ = strconv.Atoi(words[3]) // anything else does not give the same text again
	return o, o.String() == text && o.threshold >= 0 && slices.Contains([]string{"ALL", "COMPAT", "FORCE", "NONE", "V6COMPAT"}, o.properties)
}

// setting is an attribute of the old instance that has another value for the length of the failover.
type setting struct {
	attribute, value string // as DISPLAY shows it meanwhile
	apply, undo      string // as ALTER takes them
}

type settings []setting

// forFence returns what keeps enabling gets, for the mover, from harming order or starting a consumer.
func (o original) forFence() (all settings) {
	if o.trigger {
		all = append(all, setting{"TRIGGER", "NO", "NOTRIGGER", "TRIGGER"})
	}
	if o.threshold > 0 { // each disconnection is a backout, after enough of which the oldest message would be set aside
		all = append(all, setting{"BOTHRESH", "0", "BOTHRESH(0)", fmt.Sprintf("BOTHRESH(%d)", o.threshold)})
	}
	return all
}

// forProperties returns what keeps a get without a message handle, such as the mover's, from losing message properties.
func (o original) forProperties() settings {
	if o.properties != "COMPAT" && o.properties != "NONE" {
		return nil
	}
	return settings{{"PROPCTL", "ALL", "PROPCTL(ALL)", "PROPCTL(" + o.properties + ")"}}
}

// changed returns every setting that has to be put back.
func (o original) changed() (all settings) {
	if o.share {
		all = settings{{"SHARE", "NO", "NOSHARE", "SHARE"}}
	}
	return slices.Concat(all, o.forProperties(), o.forFence())
}

// countOn returns how many of the settings a queue has.
func (all settings) countOn(queue *qmgr.Object) (count int) {
	for _, s := range all {
		if queue.Is(s.attribute, s.value) {
			count++
		}
	}
	return count
}

// applied adds to params what makes the settings.
func (all settings) applied(params ...string) []string {
	for _, s := range all {
		params = append(params, s.apply)
	}
	return params
}

// undone adds to params what takes the settings back.
func (all settings) undone(params ...string) []string {
	for _, s := range all {
		params = append(params, s.undo)
	}
	return params
}
