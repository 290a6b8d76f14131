package flow

import (
	"fmt"
	"slices"
	"time"
)

// queue is the messages on a local queue, in the order of delivery.
type queue struct {
	entries          []*entry
	lastPut, lastGet time.Time
}

type entry struct {
	message
	rank         int // the priority at which it was queued
	since        time.Time
	backouts     int
	putBy, gotBy *connection // in an open unit of work
}

func (e *entry) isAvailable() bool { return e.putBy == nil && e.gotBy == nil }

// depth counts as CURDEPTH does: with uncommitted puts, without uncommitted gets.
func (q *queue) depth() (depth, uncommitted int) {
	for _, e := range q.entries {
		if e.gotBy == nil {
			depth++
		}
		if !e.isAvailable() {
			uncommitted++
		}
	}
	return depth, uncommitted
}

// connection is an application's, or a channel's, with at most one queue open each way.
type connection struct {
	id, application string
	channel         string // blank in bindings mode
	internal        bool   // it is the queue manager's own
	prepared        bool   // its unit of work is in doubt
	node            *Node
	input           bool   // it has the ordered queue open for input
	output          string // the name that it has open for output
	resolved        string // what that is an alias of
	boundOnOpen     bool
	work            int // gets and puts in its unit of work
	broken          bool
}

func (n *Node) connect(application string) *connection {
	n.world.connections++
	c := &connection{id: fmt.Sprintf("F1F0%012X", n.world.connections), application: application, node: n}
	n.connections = append(n.connections, c)
	return c
}

// connectBy connects over a server-connection channel, or with a blank one in bindings mode. It returns nil if refused.
func (n *Node) connectBy(channel, application string) *connection {
	if n.down || slices.Contains(n.shut, channel) {
		return nil
	}
	c := n.connect(application)
	c.channel = channel
	if channel != "" && !slices.Contains(n.clientChannels, channel) {
		n.clientChannels = append(n.clientChannels, channel)
	}
	return c
}

func (c *connection) isAlive() bool { return c != nil && !c.broken }

func (c *connection) openInput() reason {
	switch definition := c.node.definition(c.node.world.Queue); {
	case definition == nil:
		return unknownObject
	case definition.Is("SHARE", "NO") && c.node.readers() > 0:
		return objectInUse
	}
	c.input = true
	return 0
}

// get takes the first message that is available, or with a browse cursor the first after that.
func (c *connection) get(cursor *entry) (*entry, reason) {
	if c.node.definition(c.node.world.Queue).Is("GET", "DISABLED") {
		return nil, getInhibited
	}
	q := &c.node.ordered
	ahead := q.entries[slices.Index(q.entries, cursor)+1:]
	at := slices.IndexFunc(ahead, (*entry).isAvailable)
	if at < 0 {
		return nil, noMessage
	}
	if c.work++; c.work > c.node.limit("MAXUMSGS") {
		return nil, syncpointLimit
	}
	ahead[at].gotBy, q.lastGet = c, c.node.world.Now
	return ahead[at], 0
}

// enqueue puts a message on a local queue, inside a unit of work unless c is nil.
func (n *Node) enqueue(name string, m message, c *connection) reason {
	q, definition := n.queue(name), n.definition(name)
	most, _ := definition.Int("MAXDEPTH")
	switch {
	case definition == nil:
		return unknownObject
	case definition.Is("PUT", "DISABLED"):
		return putInhibited
	case len(q.entries) >= most:
		return queueFull
	}
	if c != nil {
		if c.work++; c.work > n.limit("MAXUMSGS") {
			return syncpointLimit
		}
	}
	e := &entry{message: m, rank: definition.IntOrZero("DEFPRTY"), since: n.world.Now, putBy: c}
	if definition.Is("MSGDLVSQ", "PRIORITY") {
		e.rank = m.priority
	}
	at := len(q.entries)
	for at > 0 && q.entries[at-1].rank < e.rank {
		at--
	}
	q.entries, q.lastPut = slices.Insert(q.entries, at, e), n.world.Now
	return 0
}

func (c *connection) commit()  { c.settle(true) }
func (c *connection) backOut() { c.settle(false) }

func (c *connection) settle(commit bool) {
	for _, q := range []*queue{&c.node.ordered, &c.node.xmit} {
		q.entries = slices.DeleteFunc(q.entries, func(e *entry) bool { return commit && e.gotBy == c || !commit && e.putBy == c })
		for _, e := range q.entries {
			if e.gotBy == c {
				e.backouts++
			}
			if e.gotBy == c || e.putBy == c {
				e.gotBy, e.putBy = nil, nil
			}
		}
	}
	c.work = 0
}

// disconnect ends a connection abruptly, which backs out its work unless that is in doubt.
func (c *connection) disconnect() {
	if c != nil && c.prepared {
		c.input, c.broken = false, true
	} else if c.isAlive() {
		c.backOut()
		c.broken = true
		c.node.connections = slices.DeleteFunc(c.node.connections, func(other *connection) bool { return other == c })
	}
}
