package failover

import (
	"fmt"
	"slices"

	"github.com/mqscope/mqscope/internal/qmgr"
	"github.com/mqscope/mqscope/internal/status"
)

// mustKeepOut reports whether the consumer may not be let near a message again once it has been disconnected.
// That is a backout, and JMS sets a message aside after BOTHRESH of them. Altering BOTHRESH is no cure, as JMS caches it.
func (j *job) mustKeepOut() bool {
	return j.from.queue.IntOrZero("BOTHRESH") > 0 && !j.options.AcceptBackout && len(j.options.StopConsumer) == 0
}

func (j *job) checkBackout() *Refusal {
	readers := j.from.readers()
	at := slices.IndexFunc(readers, func(reader *qmgr.Object) bool {
		return !isMover(reader) && len(j.channelsToShut([]*qmgr.Object{reader})) == 0
	})
	if at < 0 || !j.mustKeepOut() {
		return nil
	}
	return &Refusal{
		Reason: fmt.Sprintf("%s on %s has BOTHRESH(%s), disconnecting consumer %s counts as a backout, and it has no channel of its own by which to keep it out",
			j.queue, j.from.name, j.from.queue.Text("BOTHRESH"), status.Application(readers[at])),
		Remedy:   stopRemedy,
		Override: "--accept backout",
		Cost:     "nothing, unless it is back before the mover and honours BOTHRESH, as JMS does; it may then set the oldest message aside, and later ones overtake it",
	}
}
