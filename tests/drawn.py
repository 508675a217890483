"""Small problems and games that are not Spider, and ways to read a picture of their trees."""

from xml.etree import ElementTree

# Russell and Norvig's two-ply game.
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
ROADS = {
    "Arad": {"Zerind": 75, "Sibiu": 140, "Timisoara": 118},
    "Sibiu": {"Fagaras": 99, "Rimnicu Vilcea": 80},
    "Rimnicu Vilcea": {"Pitesti": 97},
    "Fagaras": {"Bucharest": 211},
    "Pitesti": {"Bucharest": 101},
}
TO_GO = {"Arad": 366, "Zerind": 374, "Sibiu": 253, "Timisoara": 329, "Fagaras": 176}
TO_GO |= {"Rimnicu Vilcea": 193, "Pitesti": 100, "Bucharest": 0}


class Romania:
    initial = "Arad"

    def actions(self, town):
        return list(ROADS.get(town, ()))

    def result(self, town, road):
        return road

    def action_cost(self, town, road, other):
        return ROADS[town][other]

    def is_goal(self, town):
        return town == "Bucharest"

    def h(self, node):
        return TO_GO[node.state]


class Hostile:
    """A state whose picture of itself tries to run a script."""

    def _repr_svg_(self):
        script = "<script>top.hasRun = true</script>"
        shape = '<rect width="8" height="4" fill="#f0f"/>'
        return f'<svg width="8" height="4" onload="top.hasRun = true">{script}{shape}</svg>'


def elements_of(picture, tag):
    return [e for e in ElementTree.fromstring(picture).iter() if e.tag.endswith("}" + tag)]


def texts_in(picture):
    return [element.text for element in elements_of(picture, "text")]
