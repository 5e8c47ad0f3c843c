import maneuvers


class Bot:
    """Each method takes what a player sent, and gives the reply. `store` is a dict, a shelf or the like."""

    def __init__(self, store):
        self.store = store
        self.catalog = maneuvers.load().with_texts(store.get("rules", {}))
        self.declared = None  # an attack that waits for its defense
        self.request = None  # a play that waits for dice or a choice

    def hear(self, command, *words):
        """Every message comes in here, so that a slip gets an answer and changes nothing."""
        try:
            return getattr(self, f"on_{command}")(*words)
        except maneuvers.ManeuverError as error:
            return str(error)

    def on_upload(self, name, text):
        errors = [each for each in self.catalog.check({name: text}) if each.severity == "error"]
        if errors:
            return "\n".join(f"Line {each.line}: {each.message}" for each in errors)
        catalog = self.catalog.with_texts({name: text})
        catalog.scene_from_text(self.store["fight"])  # The fight must still open under the new rules.
        self.catalog, self.store["rules"] = catalog, {**self.store.get("rules", {}), name: text}
        return f"Loaded {name}."

    def on_help(self, name):
        maneuver = self.catalog.find(name, self.scene().game)
        lines = [f"{key}: {maneuver.keys[key]}" for key in ("pool", "difficulty", "damage") if key in maneuver.keys]
        for section in maneuver.to_dict()["sections"]:
            lines += [f"{section['heading']}: {line['text']}" for line in section["lines"]]
        return "\n".join([maneuver.name, *lines])

    def on_status(self, who):
        conditions = [each.label for each in self.scene().conditions(who) if not each.quiet]
        return ", ".join([f"{who}: {self.scene().evaluate('wounds', actor=who)} wounds", *conditions])

    def on_attack(self, actor, name, target):
        maneuver, roles = self.catalog.find(name, self.scene().game), {"actor": actor, "target": target}
        if reasons := maneuver.refusals(self.scene(), **roles):
            return " ".join(reasons)
        self.declared, self.request = (maneuver, roles), None
        return f"{target}, how do you defend? {', '.join([*maneuver.defenses(self.scene(), **roles), 'none'])}"

    def on_answer(self, text):
        """A defense, some faces or a choice. An empty answer rolls for you, or takes the default."""
        if self.request:
            step = self.request.answer(text or None)
        elif self.declared:
            maneuver, roles = self.declared
            step = maneuver.begin(self.scene(), defense=text or None, **roles)
        else:
            return "Nobody is attacking."
        self.declared = self.request = None
        if isinstance(step, maneuvers.Request):
            self.request = step
            return step.prompt
        self.store["fight"] = step.scene.to_text()
        return str(step)

    def scene(self):
        return self.catalog.scene_from_text(self.store["fight"])
