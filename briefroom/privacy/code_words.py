"""What projects are usually named after. In lower case, only the word tells "project falcon" from "project costs"."""

_ANIMALS = (
    "albatross antelope badger barracuda bear beaver beluga bison bluebird bluefin bobcat buffalo bull cardinal cheetah"
    " cobra condor cougar coyote crane dolphin dove dragon eagle elephant elk falcon firefly flamingo fox gazelle gecko"
    " giraffe griffin grizzly hawk heron hornet hummingbird husky ibis impala jaguar kestrel kingfisher koala kraken"
    " lark leopard lion lynx magpie mako mamba manta marlin merlin moose mustang narwhal nightingale octopus orca"
    " osprey otter owl panda panther pelican penguin peregrine puffin puma python raptor raven rhino robin salmon"
    " scorpion shark sparrow stingray swan swordfish tiger tuna turtle unicorn viper walrus whale wolf wren zebra"
    " kite adler falke fuchs kranich luchs aigle faucon renard águila halcón lince"
    " барс беркут волк орел орёл рысь сокол тигр феникс ястреб"
)
_MYTHS = (
    "achilles apollo ares artemis athena atlas aurora avalon camelot excalibur genesis hercules hermes horus hydra"
    " icarus janus juno midas minerva odin odyssey olympus pandora pegasus phoenix poseidon prometheus sparta thor"
    " titan trident triton troy valkyrie viking vulcan zeus"
)
_SKY_AND_EARTH = (
    "andromeda avalanche blizzard comet cosmos denali eclipse eiger everest fuji galaxy gemini glacier horizon"
    " hurricane jupiter kilimanjaro lightning mars matterhorn mercury meteor monsoon moon nebula neptune nova orion"
    " pluto polaris rainbow sahara saturn sirius storm summit sunrise sunset thunder tornado typhoon vega venus"
)
_STONES_AND_PLANTS = (
    "acorn amber aspen bamboo birch cedar cobalt coral crimson crystal cypress diamond emerald granite indigo ivy jade"
    " juniper lotus magnolia maple oak onyx opal orchid pearl pine quartz redwood ruby sapphire sequoia sterling"
    " topaz tulip willow"
)
_LETTERS_AND_TOOLS = "alpha anchor arrow beacon bravo compass delta gamma keystone lighthouse omega sigma tango"

CODE_WORDS = frozenset(" ".join([_ANIMALS, _MYTHS, _SKY_AND_EARTH, _STONES_AND_PLANTS, _LETTERS_AND_TOOLS]).split())
