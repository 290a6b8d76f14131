package flow

// Consumer takes one message in each unit of work. It retries while gets are inhibited, and reconnects when cut off.
// As JMS does, it sets aside a message that has been backed out BOTHRESH times.
type Consumer struct {
	Name    string
	On      *Node
	Channel string // by which it connects; blank for bindings mode
	// Stalled makes it hang in the next message it takes, until its connection ends; Sticky, again after that.
	Stalled, Sticky bool
	BacksOut        bool // it never commits
	Stopped         bool // it has ended, and stays away
	Delay           int  // steps before it reconnects
	Instant         bool // it is back before any command or mover can find it gone
	Triggered       bool // a trigger starts it, as quickly, and it ends when a get fails
	ClosesEarly     bool // it has the queue open for each get only, and not while it holds the message

	connection *connection
	holding    message
	waited     int
}

// AddConsumer sets a consumer to work.
func (w *World) AddConsumer(c *Consumer) *Consumer {
	w.consumers, w.Actors = append(w.consumers, c), append(w.Actors, c)
	return c
}

// CrashPrepared ends a consumer that holds a message between the two phases of a commit.
func (c *Consumer) CrashPrepared() {
	c.connection.prepared, c.Stopped = true, true
	c.connection.disconnect()
}

func (c *Consumer) isAtWork() bool { return c.connection.isAlive() && c.connection.work > 0 }

// Step connects, gets or commits.
func (c *Consumer) Step() {
	switch {
	case c.Stopped:
		c.connection.disconnect()
	case !c.connection.isAlive():
		c.reconnect()
	case !c.isAtWork() && !c.connection.input:
		c.connection.openInput() // it tries again if refused
	case !c.isAtWork():
		c.get()
	case c.BacksOut:
		c.connection.backOut()
	case !c.Stalled:
		c.connection.commit()
		c.On.world.record(c.holding)
	}
}

// rush brings back the consumers that lose no time, and lets them get.
func (n *Node) rush() {
	for _, c := range n.world.consumers {
		for range 2 {
			if c.On == n && c.losesNoTime() && !c.isAtWork() {
				c.Step()
			}
		}
	}
}

func (c *Consumer) losesNoTime() bool { return c.Instant || c.Triggered }

func (n *Node) triggers() bool {
	definition := n.definition(n.world.Queue)
	return definition.Is("TRIGGER", "YES") && definition.Is("GET", "ENABLED") && n.readers() == 0 && n.Depth(n.world.Queue) > 0
}

func (c *Consumer) reconnect() {
	if c.Triggered && !c.On.triggers() {
		return
	}
	if c.connection != nil {
		if c.waited++; c.waited <= c.Delay && !c.losesNoTime() {
			return
		}
		c.Stalled = c.Stalled && c.Sticky
	}
	c.waited = 0
	if connection := c.On.connectBy(c.Channel, c.Name); connection != nil {
		if c.connection = connection; c.connection.openInput() != 0 {
			c.connection.disconnect()
		}
	}
}

func (c *Consumer) get() {
	got, why := c.connection.get(nil)
	c.connection.input = !c.ClosesEarly
	if why != 0 {
		if c.Triggered {
			c.connection.disconnect()
		}
		return
	}
	if threshold := c.On.definition(c.On.world.Queue).IntOrZero("BOTHRESH"); threshold > 0 && got.backouts >= threshold {
		c.On.enqueue(DeadLetterQueue, got.message, c.connection)
		c.connection.commit()
		return
	}
	c.holding = got.message
	for _, other := range c.On.world.consumers {
		if other != c && other.isAtWork() {
			c.On.world.violate("consumers on %s and %s are at work at once", other.On.Name, c.On.Name)
		}
	}
}

func (w *World) record(m message) {
	p := m.producer
	if m.number != p.latest+1 {
		w.violate("message %d of %s was consumed after %d", m.number, p.Name, p.latest)
	}
	if m.noContext {
		w.violate("message %d of %s lost its context", m.number, p.Name)
	}
	p.latest = m.number
	p.Consumed++
}
