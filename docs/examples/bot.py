import maneuvers


class Bot:
    """Each method takes what a player sent, and gives the reply. `store` is a dict, a shelf or the like."""

    def __init__(self, store, rng=None):
        self.store, self.rng = store, rng
        self.catalog = maneuvers.load().with_texts(store.get("rules", {}))
        self.declared = None  # an attack that waits for its defense
        self.request = None  # a play that waits for dice or a choice

    @property
    def scene(self):
        return self.catalog.scene_from_text(self.store["fight"])

    def upload(self, name, text):
        errors = [each for each in self.catalog.check({name: text}) if each.severity == "error"]
        if errors:
            return "\n".join(f"Line {each.line}: {each.message}" for each in errors)
        self.catalog = self.catalog.with_texts({name: text})
        self.store["rules"] = {**self.store.get("rules", {}), name: text}
        return f"Loaded {name}."

    def help(self, name):
        maneuver = self.catalog.find(name, self.scene.game)
        keys = [f"{key}: {maneuver.keys[key]}" for key in ("pool", "difficulty", "damage") if key in maneuver.keys]
        return "\n".join([maneuver.name, *keys, *maneuver.requires, *maneuver.effects])

    def status(self, who):
        scene = self.scene
        conditions = [each.label for each in scene.conditions(who) if not each.quiet]
        return ", ".join([f"{who}: {scene.evaluate('wounds', actor=who)} wounds", *conditions])

    def attack(self, actor, name, target):
        maneuver, roles = self.catalog.find(name, self.scene.game), {"actor": actor, "target": target}
        if reasons := maneuver.refusals(self.scene, **roles):
            return " ".join(reasons)
        self.declared, self.request = (maneuver, roles), None
        return f"{target}, how do you defend? {', '.join([*maneuver.defenses(self.scene, **roles), 'none'])}"

    def reply(self, text):
        """A defense, some faces or a choice. An empty reply rolls for you, and a slip changes nothing."""
        try:
            if self.request and self.request.kind == "dice":
                step = self.request.answer(text.split() or None)
            elif self.request:
                step = self.request.answer(text or None)
            elif self.declared:
                maneuver, roles = self.declared
                step = maneuver.begin(self.scene, defense=text, rng=self.rng, **roles)
            else:
                return "Nobody is attacking."
        except maneuvers.ManeuverError as error:
            return str(error)
        self.declared = self.request = None
        if isinstance(step, maneuvers.Request):
            self.request = step
            return step.prompt
        self.store["fight"] = step.scene.to_text()
        return str(step)
