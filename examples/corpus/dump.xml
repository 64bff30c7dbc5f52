<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <base>https://wiki.example.org/wiki/Main_Page</base>
  </siteinfo>
  <page>
    <title>Tardigrade</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>101</id>
      <text xml:space="preserve">{{Automatic taxobox
| taxon = Tardigrada
}}
'''Tardigrades''', also called water bears, are microscopic animals with eight legs. They were first described in 1773, and about {{formatnum:1300}} species are known. Most live in the film of water on [[moss]] and lichen, and feed by piercing plant cells with sharp stylets. When its habitat dries out, a tardigrade curls into a tun and enters [[cryptobiosis]], in which its metabolism nearly stops. In 2007 the [[European Space Agency]] carried tardigrades into low Earth orbit, where some survived the vacuum of space.&lt;ref&gt;{{cite news |url=https://news.example.com/2008/09/08/tardigrades-survive-open-space}}&lt;/ref&gt; A protein called Dsup shields their DNA from radiation.&lt;ref&gt;https://journal.example.org/doi/10.5555/tardigrade.2021.14&lt;/ref&gt;

== Habitat ==
They have been found on mountains and in the deep sea.&lt;ref&gt;https://lost.example.org/habitat&lt;/ref&gt;

{{Featured article}}
[[Category:Animals]]</text>
    </revision>
  </page>
  <page>
    <title>Water bear</title>
    <ns>0</ns>
    <id>2</id>
    <redirect title="Tardigrade" />
    <revision>
      <id>102</id>
      <text xml:space="preserve">#REDIRECT [[Tardigrade]]</text>
    </revision>
  </page>
  <page>
    <title>Aurora</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>103</id>
      <text xml:space="preserve">An '''aurora''' is a natural display of light in the night sky, known as the northern lights in the Arctic and as the southern lights around Antarctica. It is caused by the [[solar wind]], whose charged particles are steered by the Earth's magnetic field into the upper atmosphere. Oxygen glows green at about {{convert|100|km}}, while nitrogen adds blue and violet.&lt;ref&gt;[http://school.example.edu/lessons/physics/aurora-colours/ Colours]&lt;/ref&gt; Displays are most frequent in the auroral oval, and forecasters rate them with the Kp index. During the [[Carrington Event]] of 1859, the strongest geomagnetic storm on record, auroras were seen from Cuba and telegraph lines failed.

{{Good article}}
[[Category:Sky]]</text>
    </revision>
  </page>
  <page>
    <title>Aurora (disambiguation)</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>104</id>
      <text xml:space="preserve">'''Aurora''' may also be a town or a goddess.
{{Disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Sourdough</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>105</id>
      <text xml:space="preserve">'''Sourdough''' is bread leavened by a starter, a living culture of wild [[yeast]] and lactic acid bacteria in flour and water. The yeast gives off carbon dioxide, which raises the dough, and the bacteria make the acids that give the loaf its sour taste. The method was used in ancient Egypt, and remained the usual way to raise bread until commercial yeast spread in the 19th century. It is still essential to rye bread in Germany. Sourdough became an emblem of San Francisco during the California Gold Rush, and prospectors later carried their starters to [[Alaska]].&lt;ref&gt;https://news.example.com/2020/04/18/sourdough-long-history&lt;/ref&gt;

{{Good article}}
[[Category:Breads]]</text>
    </revision>
  </page>
  <page>
    <title>Rye</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>106</id>
      <text xml:space="preserve">'''Rye''' is a grain, of which {{Rye harvest}} are grown each year.

{{Good article}}</text>
    </revision>
  </page>
</mediawiki>
