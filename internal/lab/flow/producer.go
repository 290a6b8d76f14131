package flow

// Producer puts numbered messages by name, each in a unit of work, and puts one again until it is committed.
type Producer struct {
	Name       string
	On         *Node
	BindOnOpen bool // it keeps to the instance chosen when it opened the queue
	Priorities bool // its messages vary in priority
	Paused     bool
	Forwards   bool // it is a channel that brings messages from outside the cluster
	PutOne     bool // it uses MQPUT1, so no handle of its own can be seen

	Sent, Consumed, Refused int

	connection *connection
	boundTo    *Node
	latest     int // the number last consumed
}

// AddProducer sets a producer to work.
func (w *World) AddProducer(p *Producer) *Producer {
	w.producers, w.Actors = append(w.producers, p), append(w.Actors, p)
	return p
}

// Step connects, puts or commits.
func (p *Producer) Step() {
	switch c := p.connection; {
	case c.isAlive() && c.work > 0:
		c.commit()
		p.Sent++
	case p.Paused || p.On.down:
	case !c.isAlive():
		p.open()
	case p.put() != 0:
		p.Refused++
		c.disconnect()
	}
}

func (p *Producer) open() {
	host, why := p.On.resolve()
	if why != 0 {
		p.Refused++
		return
	}
	p.connection, p.boundTo = p.On.connect(p.Name), host
	if p.connection.internal = p.Forwards; !p.PutOne {
		p.connection.output, p.connection.boundOnOpen = p.On.world.Queue, p.BindOnOpen
	}
}

func (p *Producer) put() reason {
	m, host := message{producer: p, number: p.Sent + 1}, p.boundTo
	if p.Priorities {
		m.priority = m.number * 7 % 10
	}
	if seen := p.On.view[host]; p.BindOnOpen && seen.shared && !seen.puts {
		return putInhibited
	}
	if !p.BindOnOpen {
		var why reason
		if host, why = p.On.resolve(); why != 0 {
			return why
		}
	}
	return p.On.send(m, host, p.BindOnOpen, p.connection)
}
